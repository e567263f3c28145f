# Generated tables, which every compilation can include.
TABLES := build/generated/stamp
$(TABLES): $(wildcard tools/tables/*.py tools/tables/*.mk tools/tables/platforms/*.py)
	@$(PYTHON) -m tools.tables $(@D)
	@touch $@

# The generator touches only the files that change. This makes `make` look at them afresh.
build/generated/%: $(TABLES) ;
.PRECIOUS: build/generated/% # or `make` may delete one as an intermediate file
