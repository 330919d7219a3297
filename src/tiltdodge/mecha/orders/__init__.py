"""Mecha orders in words: reading, writing, checking and listing them."""
