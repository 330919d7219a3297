"""One module for each named rule. Its RULES lists the classes that put it in force."""
