// MiniCard behind a list of commands, so that Python enters WebAssembly once for each search and not for each clause.
// python/pysat/solvers.py writes the commands. Each does what PySAT does, so both find the same solutions.

#include <stdio.h>

// The module imports nothing: it has no output, and it traps where memory runs out.
#define printf(...) 0
#define throw __builtin_trap(),
#include "minicard/Solver.cc"

#define EXPORT(name) extern "C" __attribute__((export_name(name)))

void* operator new(size_t size) { return xrealloc(nullptr, size); }
void operator delete(void* address) noexcept { free(address); }

enum Command { CLAUSE, AT_MOST, PHASES, CONFLICTS, PROPAGATIONS, SOLVE };

static vec<int> commands, answer;

EXPORT("create") Solver* create() {
  Solver* solver = new Solver();
  solver->detect_clause = true;  // PySAT's one change to the search
  return solver;
}

EXPORT("destroy") void destroy(Solver* solver) { delete solver; }

// Where the caller is to write this many words of commands. Each command is: kind, number, count, literals.
EXPORT("reserve") int* reserve(int words) {
  commands.clear();
  commands.growTo(words);
  return commands;
}

static void solve(Solver& solver, const vec<Lit>& assumed) {
  lbool outcome = solver.solveLimited(assumed);
  answer.clear();
  answer.push(0);
  answer.push(toInt(outcome));
  if (outcome == l_True) {
    for (int v = 1; v < solver.model.size(); v++) answer.push(solver.model[v] == l_True ? v : -v);
  } else if (outcome == l_False) {
    for (int n = 0; n < solver.conflict.size(); n++) {
      answer.push(sign(solver.conflict[n]) ? var(solver.conflict[n]) : -var(solver.conflict[n]));
    }
  }
  answer[0] = answer.size() - 1;
}

// The answer to the last SOLVE: a count of words, then 0 and a model, 1 and a core, or more if a budget ran out.
EXPORT("run") int* run(Solver* solver) {
  vec<Lit> literals;
  for (int at = 0; at < commands.size();) {
    int kind = commands[at++], number = commands[at++], count = commands[at++];
    for (literals.clear(); count--; at++) {
      literals.push(mkLit(abs(commands[at]), commands[at] < 0));
      while (solver->nVars() <= var(literals.last())) solver->newVar();
    }
    switch (kind) {
      case CLAUSE: solver->addClause(literals); break;
      case AT_MOST: solver->addAtMost(literals, number); break;
      case PHASES:
        for (int n = 0; n < literals.size(); n++) solver->setPolarity(var(literals[n]), sign(literals[n]));
        break;
      case CONFLICTS: solver->setConfBudget(number); break;
      case PROPAGATIONS: solver->setPropBudget(number); break;
      case SOLVE: solve(*solver, literals);
    }
  }
  return answer;
}
