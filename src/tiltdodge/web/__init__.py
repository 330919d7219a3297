"""The web table: pages for the GM, the players and a shared screen, and a JSON API."""
