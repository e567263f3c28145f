"""The one generator of tables and constants. `make` runs it into build/generated/."""
