"""The wiki: each subject's description and picture, which any approved player can change."""
