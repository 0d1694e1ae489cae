"""Play in a scene: speech, claims, catching up and logs."""
