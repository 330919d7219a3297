"""The application layer: saved fights, orders, questions, undo, and what each viewer sees."""
