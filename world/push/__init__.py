"""Web Push: waking a closed page or a pocketed phone when its player is wanted."""
