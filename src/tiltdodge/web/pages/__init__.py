"""The pages around a fight. Importing a module here adds its routes."""
