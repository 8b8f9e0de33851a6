PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo site test lint bench accuracy train

demo: $(VENV)/has-web  ## Solve a sample photo
	$(BIN)/shadescan solve samples/ready/heyawake.jpg

site: $(VENV)/has-web  ## Build the page for a static host, in build/site (needs Node.js and npm)
	$(BIN)/python -m phone

test: $(VENV)/has-test  ## Run the tests
	$(BIN)/python -m pytest -q -rs

lint: $(VENV)/has-test $(VENV)/has-lint  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

bench: $(VENV)/has-web  ## Measure speed and memory
	$(BIN)/python -m benchmarks.speed

accuracy: $(VENV)/has-samples  ## Measure accuracy on new simulated pictures
	$(BIN)/python -m benchmarks.accuracy

# Without these, glibc gives large tensors back to the system, and each step pays to get them again.
KEEP_MEMORY = MALLOC_ARENA_MAX=1 MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000

train: $(VENV)/has-train  ## Train the networks again
	$(KEEP_MEMORY) OPENBLAS_NUM_THREADS=1 $(BIN)/python -m models.training build/training $(TRAIN)

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-%: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
