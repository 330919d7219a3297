"""The bot that commands a fleet. It rolls no dice, and never reads an enemy's plot."""
