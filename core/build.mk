# How any platform compiles the core, and the native tests.
CORE_FLAGS := -std=c11 -Icore -Icore/include -Ibuild/generated $(WARNINGS) -MMD -MP
CORE_SOURCES := $(wildcard core/*.c)
SET_SOURCES := $(wildcard core/set/*.c)

# $(call kernels_in,FOLDER): its files, and the portable files that they do not replace.
# Its files include those that match the patterns in SHARED_WITH_FOLDER.
files_in = $(wildcard $(1)/*.c $(1)/*.S $(SHARED_WITH_$(1)))
replacing = $(call files_in,$(1)) $(filter-out \
  $(patsubst %,$(2)/%.c,$(basename $(notdir $(call files_in,$(1))))),$(wildcard $(2)/*.c))
kernels_in = $(call replacing,$(1),core/portable)

# $(call systems_in,FOLDER): the systems, with the files that the set's subfolders replace or add.
SYSTEM_FOLDERS := $(patsubst core/systems/%/,%,$(wildcard core/systems/*/))
systems_in = core/systems/families.c $(foreach system,$(SYSTEM_FOLDERS),\
  $(call replacing,$(1)/$(system),core/systems/$(system)))

# $(call compile,LIST,OUT,COMPILER,SOURCES): compiles into the folder OUT, and adds to LIST.
define compile
$(1) += $(patsubst %,$(2)/%.o,$(4))
$(patsubst %,$(2)/%.o,$(4)): $(2)/%.o: % $(BUILD_FILES) | $(TABLES)
	@mkdir -p $$(@D)
	@$(3) $(CORE_FLAGS) -c $$< -o $$@
-include $(patsubst %,$(2)/%.d,$(4))
endef

# $(call compile_core,LIST,OUT,COMPILER,SETS,SMALL): SETS are folders of kernels, the default
# first. Any word for SMALL leaves out the systems.
# FLAGS_FOR_FOLDER adds to the compiler's flags for one set.
define compile_core
$(eval $(call compile,$(1),$(2),$(3) -DHS_SETS="$(patsubst %,X(%),$(notdir $(4)))",$(CORE_SOURCES)))
$(foreach set,$(4),$(eval $(call compile,$(1),$(2)/$(notdir $(set)),\
  $(3) $(FLAGS_FOR_$(set)) -DHS_SET=$(notdir $(set)) \
  -DHS_SHOWS_VALUES=$(if $(filter core/portable,$(set)),1,0),\
  $(SET_SOURCES) $(call kernels_in,$(set)) $(if $(5),,$(call systems_in,$(set))))))
endef

NATIVE_CC := $(CC) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
$(call compile_core,NATIVE_OBJECTS,build/native,$(NATIVE_CC),core/portable)
$(eval $(call compile,NATIVE_TEST_OBJECTS,build/native,$(NATIVE_CC),$(wildcard core/tests/*.c)))

NATIVE_TESTS := $(patsubst core/tests/%.c,build/native/%,$(wildcard core/tests/*.c))
$(NATIVE_TESTS): build/native/%: build/native/core/tests/%.c.o $(NATIVE_OBJECTS)
	@$(NATIVE_CC) $^ -o $@
FIXTURES += $(NATIVE_TESTS)

include $(wildcard core/tests/*/build.mk)
