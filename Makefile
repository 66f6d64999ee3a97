# `make lab` is `python3 run.py lab`, and so on: run.py says what each command does.
# ONLY="05 06" picks some of the notebooks to refresh, or ONLY=sweep one of the benchmarks.
PYTHON ?= python3
COMMANDS := book lab test slides fetch lint refresh measurements bench installs pins

.PHONY: $(COMMANDS)
.NOTPARALLEL:

$(COMMANDS):
	@$(PYTHON) run.py $@ $(if $(filter refresh bench,$@),$(ONLY))
