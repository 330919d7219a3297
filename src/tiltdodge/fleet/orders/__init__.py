"""Fleet orders in words: reading, writing and checking them."""
