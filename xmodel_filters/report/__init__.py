"""One report model, and one short module for each format that shows it."""
