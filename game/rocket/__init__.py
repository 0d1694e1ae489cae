"""rocket: narration rights, heists and combat, after *Tales from the Rocket House* #11."""
