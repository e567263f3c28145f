# Generated tables, which every compilation can include.
TABLES := build/generated/stamp
$(TABLES): $(wildcard tools/tables/*.py tools/tables/platforms/*.py)
	@$(PYTHON) -m tools.tables $(@D)
	@touch $@

# The generator touches only the files that change. This makes `make` look at them afresh.
build/generated/%: $(TABLES) ;
