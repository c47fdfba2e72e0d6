# Short ways in. CMake does the work.
BUILD ?= build
CMAKE_FLAGS ?=
# The system's own, which sees the packages that tools/install-packages brings.
PYTHON ?= /usr/bin/python3
CORES := $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

STRICT := -DNORMBAKE_STRICT=ON
CLANG := $(STRICT) -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=RelWithDebInfo
NATIVE := NORMBAKE_NATIVE=$(abspath $(BUILD))/normbake

.PHONY: all with-tests demo test bench package samples clean lint sanitize races coverage fuzz arm windows

all:
	@tools/install-packages build
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $(CORES)

with-tests:
	@tools/install-packages build test
	@$(MAKE) all CMAKE_FLAGS="-DNORMBAKE_TESTS=ON -DNORMBAKE_PYTHON=$(PYTHON) $(CMAKE_FLAGS)"

demo: all
	$(BUILD)/normbake images/bricks_height.png images/stones_height.png -o $(BUILD)/demo/
	$(BUILD)/normbake images/terrain_height.png -o $(BUILD)/demo/ --size 4km --depth 900m
	$(BUILD)/normbake images/bricks_height.png -o $(BUILD)/demo/bricks_normal.dds
	$(BUILD)/normbake preview images/bricks_height.png -o $(BUILD)/demo/bricks.html

test: with-tests
	ctest --test-dir $(BUILD) --output-on-failure --timeout 1500 --parallel $(CORES) $(TEST_FLAGS)

bench: with-tests
	PYTHONPATH=tests/cli $(PYTHON) tests/bench/bench.py --build $(BUILD) $(BENCH_FLAGS)

package: all
	cd $(BUILD) && cpack

samples: all
	@tools/install-packages test
	$(PYTHON) images/make_samples.py images
	$(PYTHON) images/make_pictures.py $(BUILD)/normbake docs/pictures

clean:
	rm -rf $(BUILD) $(BUILD)-*

# The slower checks. Each but the first has a build folder of its own.

lint: with-tests
	@tools/install-packages clang lint
	tools/lint $(BUILD) $(PYTHON)

sanitize:
	@$(MAKE) test BUILD=$(BUILD)-sanitize \
		CMAKE_FLAGS="-DNORMBAKE_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=RelWithDebInfo"

races:
	@tools/install-packages clang
	@TSAN_OPTIONS=ignore_noninstrumented_modules=1 $(MAKE) test BUILD=$(BUILD)-races \
		CMAKE_FLAGS="$(CLANG) -DNORMBAKE_SANITIZE=thread" TEST_FLAGS="-R 'api|chain|threads|batches|tiles|outputs|companions'"

coverage: all
	@tools/install-packages clang
	@rm -f $(BUILD)-coverage/*.profraw
	@$(NATIVE) LLVM_PROFILE_FILE=$(abspath $(BUILD))-coverage/%m.profraw $(MAKE) test BUILD=$(BUILD)-coverage \
		CMAKE_FLAGS="$(CLANG) -DNORMBAKE_COVERAGE=ON" TEST_FLAGS="-E 'installed|docs'"
	tools/coverage $(BUILD)-coverage

fuzz: with-tests
	@tools/install-packages clang
	cmake -S . -B $(BUILD)-fuzz $(CLANG) -DNORMBAKE_TESTS=ON -DNORMBAKE_SANITIZE=address,undefined,fuzzer-no-link
	cmake --build $(BUILD)-fuzz --parallel $(CORES) --target fuzzer
	NORMBAKE=$(abspath $(BUILD))/normbake PYTHONPATH=tests/cli $(PYTHON) tests/fuzz/fuzz.py $(BUILD)-fuzz $(FUZZ_FLAGS)

arm: all
	@tools/install-packages arm
	tools/cross/arm-libraries $(BUILD)-arm/libraries
	@$(NATIVE) $(MAKE) test BUILD=$(BUILD)-arm CMAKE_FLAGS="$(STRICT) --toolchain tools/cross/arm.cmake"

windows: all
	@tools/install-packages windows
	tools/cross/windows-libraries $(BUILD)-windows/libraries
	@$(NATIVE) tools/cross/with-wine $(BUILD)-windows $(MAKE) test BUILD=$(BUILD)-windows \
		CMAKE_FLAGS="$(STRICT) --toolchain tools/cross/windows.cmake"
	cd $(BUILD)-windows && cpack
