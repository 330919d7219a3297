"""A campaign's pages: the GM's home, the sheets, and the debriefing."""
