# How any platform compiles the core, and the native tests.
CORE_FLAGS := -std=c11 -Icore -Icore/include -Ibuild/generated $(WARNINGS) -MMD -MP
CORE_SOURCES := $(wildcard core/*.c)
SET_SOURCES := $(wildcard core/set/*.c)
PORTABLE_SOURCES := $(wildcard core/portable/*.c)

# $(call kernels_in,FOLDER): its files, and the portable files that they do not replace.
# Its files include those that match the patterns in SHARED_WITH_FOLDER.
files_in = $(wildcard $(1)/*.c $(1)/*.S $(SHARED_WITH_$(1)))
kernels_in = $(call files_in,$(1)) $(filter-out \
  $(patsubst %,core/portable/%.c,$(basename $(notdir $(call files_in,$(1))))),$(PORTABLE_SOURCES))

# $(call compile,LIST,OUT,COMPILER,SOURCES): compiles into the folder OUT, and adds to LIST.
define compile
$(1) += $(patsubst %,$(2)/%.o,$(4))
$(patsubst %,$(2)/%.o,$(4)): $(2)/%.o: % $(BUILD_FILES) | $(TABLES)
	@mkdir -p $$(@D)
	@$(3) $(CORE_FLAGS) -c $$< -o $$@
-include $(patsubst %,$(2)/%.d,$(4))
endef

# $(call compile_core,LIST,OUT,COMPILER,SETS): SETS are folders of kernels, the default first.
# FLAGS_FOR_FOLDER adds to the compiler's flags for one set.
define compile_core
$(eval $(call compile,$(1),$(2),$(3) -DHS_SETS="$(patsubst %,X(%),$(notdir $(4)))",$(CORE_SOURCES)))
$(foreach set,$(4),$(eval $(call compile,$(1),$(2)/$(notdir $(set)),\
  $(3) $(FLAGS_FOR_$(set)) -DHS_SET=$(notdir $(set)) \
  -DHS_SHOWS_VALUES=$(if $(filter core/portable,$(set)),1,0),\
  $(SET_SOURCES) $(call kernels_in,$(set)))))
endef

NATIVE_CC := $(CC) -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
$(call compile_core,NATIVE_OBJECTS,build/native,$(NATIVE_CC),core/portable)
$(eval $(call compile,NATIVE_TEST_OBJECTS,build/native,$(NATIVE_CC),$(wildcard core/tests/*.c)))

NATIVE_TESTS := $(patsubst core/tests/%.c,build/native/%,$(wildcard core/tests/*.c))
$(NATIVE_TESTS): build/native/%: build/native/core/tests/%.c.o $(NATIVE_OBJECTS)
	@$(NATIVE_CC) $^ -o $@
FIXTURES += $(NATIVE_TESTS)
