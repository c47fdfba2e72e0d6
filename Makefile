# Short ways in. CMake does the work.
BUILD ?= build
CMAKE_FLAGS ?=
# The system's own, which sees the packages that tools/install-packages brings.
PYTHON ?= /usr/bin/python3
MAKEFLAGS += --no-print-directory

.PHONY: all package with-tests demo test bench lint sanitize samples clean

all:
	@tools/install-packages build
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $$(getconf _NPROCESSORS_ONLN)

with-tests:
	@tools/install-packages build test
	@$(MAKE) all CMAKE_FLAGS="-DNORMBAKE_TESTS=ON -DNORMBAKE_PYTHON=$(PYTHON) $(CMAKE_FLAGS)"

demo: all
	$(BUILD)/normbake images/bricks_height.png images/stones_height.png -o $(BUILD)/demo/
	$(BUILD)/normbake images/terrain_height.png -o $(BUILD)/demo/ --size 4km --depth 900m
	$(BUILD)/normbake images/bricks_height.png -o $(BUILD)/demo/bricks_normal.dds

test: with-tests
	ctest --test-dir $(BUILD) --output-on-failure --parallel $$(getconf _NPROCESSORS_ONLN)

bench: with-tests
	$(PYTHON) tests/bench/bench.py --build $(BUILD) $(BENCH_FLAGS)

lint: with-tests
	@tools/install-packages lint
	tools/lint $(BUILD) $(PYTHON)

sanitize:
	@$(MAKE) test BUILD=$(BUILD)-sanitize \
		CMAKE_FLAGS="-DNORMBAKE_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=RelWithDebInfo"

package: all
	cd $(BUILD) && cpack

samples:
	@tools/install-packages test
	$(PYTHON) images/make_samples.py images

clean:
	rm -rf $(BUILD) $(BUILD)-*
