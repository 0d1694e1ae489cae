"""office: managers, employees and soul."""
