# The fuzzer runs under the sanitizers. The statistics need speed, and an archive, so that a test
# can link a file with a planted fault ahead of the sound one.
$(eval $(call compile,BLISS_FUZZ_OBJECT,build/native,$(NATIVE_CC) -DHS_SET=portable,\
  core/tests/bliss/fuzz.c))
build/native/bliss-fuzz: $(BLISS_FUZZ_OBJECT) $(NATIVE_OBJECTS)
	@$(NATIVE_CC) $^ -o $@

$(call compile_core,QUICK_OBJECTS,build/quick,$(CC) -O2,core/portable)
$(eval $(call compile,QUICK_OBJECTS,build/quick,$(CC) -O2 -DHS_SET=portable,core/tests/bliss/draw.c))
build/quick/bliss-draw.a: $(QUICK_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^
FIXTURES += build/native/bliss-fuzz build/quick/bliss-draw.a
