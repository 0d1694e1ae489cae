"""What staff do: overrides, moderation and tuning."""
