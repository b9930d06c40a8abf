// The practical limit for Connect Four MCTS: plain UCT on 64-bit bitboards, with nothing generic.
// Each iteration adds one node and plays one uniformly random game; UCB1 has c = sqrt(2); rewards are 0, 0.5 and 1.
// Usage: connect-four SEARCHES. It prints iterations per CPU second, and how many searches chose the centre.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COLUMNS = 7, ROWS = 6, CELLS = COLUMNS * ROWS, CENTRE = 3, ITERATIONS = 1000 };
// A spare bit above each column keeps lines from wrapping into the next.
enum { COLUMN_BITS = ROWS + 1 };
// A result is one of these, or else the winning seat.
enum { UNDECIDED = -1, DRAW = 2 };

typedef struct {
  uint64_t mover_stones, all_stones;
  int moves, result;
} Board;

typedef struct {
  double reward;
  int visits, first_child;
  int8_t child_count, tried_count, column, seat;
} Node;

static Node tree[COLUMNS * ITERATIONS + 1];
static int tree_size;

// sfc32, the generator of sim/core/random.ts.
static uint32_t word_a = 1, word_b = 2, word_c = 3, counter = 4;

static inline uint32_t random_bits(void) {
  uint32_t result = word_a + word_b + counter++;
  word_a = word_b ^ (word_b >> 9);
  word_b = word_c + (word_c << 3);
  word_c = ((word_c << 21) | (word_c >> 11)) + result;
  return result;
}

static inline int random_below(int count) { return ((random_bits() >> 8) * count) >> 24; }

static inline uint64_t lines_along(uint64_t stones, int step) {
  uint64_t pairs = stones & (stones >> step);
  return pairs & (pairs >> (2 * step));
}

static inline int has_four(uint64_t stones) {
  return (lines_along(stones, COLUMN_BITS) | lines_along(stones, COLUMN_BITS - 1) |
          lines_along(stones, COLUMN_BITS + 1) | lines_along(stones, 1)) != 0;
}

static inline int is_full(const Board *board, int column) {
  return (board->all_stones >> (column * COLUMN_BITS + ROWS - 1)) & 1;
}

static inline int open_columns(const Board *board, int *out) {
  int count = 0;
  for (int column = 0; column < COLUMNS; column++) {
    out[count] = column;
    count += !is_full(board, column);
  }
  return count;
}

static inline void drop(Board *board, int column) {
  board->mover_stones ^= board->all_stones;
  board->all_stones |= board->all_stones + (1ULL << (column * COLUMN_BITS));
  if (has_four(board->mover_stones ^ board->all_stones)) board->result = board->moves & 1;
  else if (board->moves == CELLS - 1) board->result = DRAW;
  board->moves++;
}

static inline void play_out(Board *board) {
  int columns[COLUMNS];
  int count = open_columns(board, columns);
  while (board->result == UNDECIDED) {
    int column = columns[random_below(count)];
    drop(board, column);
    if (is_full(board, column)) count = open_columns(board, columns);
  }
}

static inline void expand(Node *node, const Board *board) {
  int columns[COLUMNS];
  int count = open_columns(board, columns);
  node->child_count = count;
  node->first_child = tree_size;
  for (int index = 0; index < count; index++) {
    tree[tree_size++] = (Node){.column = columns[index], .seat = board->moves & 1};
  }
}

// Untried children differ only in their column, so swapping columns draws one at random.
static inline Node *untried_child(Node *node) {
  Node *child = &tree[node->first_child + node->tried_count];
  Node *drawn = child + random_below(node->child_count - node->tried_count);
  int8_t column = drawn->column;
  drawn->column = child->column;
  child->column = column;
  node->tried_count++;
  return child;
}

static inline Node *best_child(const Node *node) {
  double weight = 2 * log(node->visits), best_score = -1;
  int best = node->first_child;
  for (int child = best, end = best + node->child_count; child < end; child++) {
    double score = tree[child].reward / tree[child].visits + sqrt(weight / tree[child].visits);
    if (score > best_score) {
      best_score = score;
      best = child;
    }
  }
  return &tree[best];
}

static inline void iterate(void) {
  Board board = {.result = UNDECIDED};
  Node *path[CELLS + 1], *node = tree;
  int depth = 0;
  path[depth++] = node;
  while (board.result == UNDECIDED) {
    if (node->child_count == 0) expand(node, &board);
    int has_untried = node->tried_count < node->child_count;
    node = has_untried ? untried_child(node) : best_child(node);
    drop(&board, node->column);
    path[depth++] = node;
    if (has_untried) break;
  }
  play_out(&board);
  while (depth--) {
    path[depth]->visits++;
    path[depth]->reward += board.result == DRAW ? 0.5 : board.result == path[depth]->seat;
  }
}

static int best_opening(void) {
  tree[0] = (Node){0};
  tree_size = 1;
  for (int iteration = 0; iteration < ITERATIONS; iteration++) iterate();
  int best = 1;
  for (int child = 2; child <= COLUMNS; child++) {
    if (tree[child].visits > tree[best].visits) best = child;
  }
  return tree[best].column;
}

static double cpu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
  int searches = argc > 1 ? atoi(argv[1]) : 2000, centre_openings = 0;
  // The first outputs of so plain a seed are not yet mixed.
  for (int skipped = 0; skipped < 15; skipped++) random_bits();
  double start = cpu_seconds();
  for (int search = 0; search < searches; search++) centre_openings += best_opening() == CENTRE;
  printf("%.0f %d\n", (double)searches * ITERATIONS / (cpu_seconds() - start), centre_openings);
}
