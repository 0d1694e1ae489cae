"""Characters: finding them by name, blocks, profiles, sheets and making one."""
