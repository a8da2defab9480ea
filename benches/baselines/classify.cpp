// The usual way to classify Hadamard matrices (Spence, 1995; Kharaghani and Tayfeh-Rezaie, 2013): start
// from four rows of the least type, reject isomorphs with nauty up to ROWS rows and while the group is
// larger than GROUP, then find cliques. It links libnauty, needs AVX2, and uses AVX-512 where it can.
// Usage: classify ORDER ROWS GROUP, for an order of up to 28.
#include <immintrin.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <vector>

extern "C" {
#define _Thread_local thread_local
#include <nauty/nauty.h>
}

using std::vector;

namespace {

constexpr int MOST = 32; // Rows or columns.

using Row = uint32_t; // A bit for each −1. Column 0 has none.
using Rows = vector<Row>;

int n;              // The order.
int rejection_rows; // The argument ROWS.
int small_group;    // The argument GROUP.
int least_type;     // No four rows have a lower type.

inline int weight(Row row) { return __builtin_popcount(row); }
inline bool are_orthogonal(Row one, Row other) { return weight(one ^ other) == n / 2; }

// The type of four rows, given their product.
inline int type(Row product) { return std::min(weight(product), n - weight(product)) / 4; }

inline uint64_t mix(uint64_t x) {
  x *= 0x9E3779B97F4A7C15ULL;
  x ^= x >> 29;
  x *= 0xBF58476D1CE4E5B9ULL;
  return x ^ x >> 32;
}

// Whether every four rows with the candidate and the last row have the least type or more.
bool keeps_type(const Rows &rows, Row candidate) {
  if (least_type == 0)
    return true;
  int last = rows.size() - 1;
  for (int a = 0; a < last; a++)
    for (int b = 0; b < a; b++)
      if (type(candidate ^ rows[last] ^ rows[a] ^ rows[b]) < least_type)
        return false;
  return true;
}

// ---- Canonical forms, by nauty

// Hashes that equivalence keeps. They give nauty a fine partition to start from.
struct Invariants {
  uint64_t row[MOST] = {}, column[MOST] = {};

  explicit Invariants(const Rows &rows) {
    int count = rows.size();
    for (int a = 0; a < count; a++)
      for (int b = 0; b < a; b++) {
        uint64_t types = 0; // A histogram, with 12 bits for each type.
        for (int c = 0; c < count; c++)
          for (int d = 0; d < c; d++)
            types += 1ULL << (12 * type(rows[a] ^ rows[b] ^ rows[c] ^ rows[d]) % 60);
        row[a] += mix(types);
        row[b] += mix(types);
      }
    for (int a = 0; a < n; a++)
      for (int b = 0; b < n; b++) {
        uint64_t sum = 0;
        int differences = 0;
        for (int i = 0; i < count; i++) {
          int differs = (rows[i] >> a ^ rows[i] >> b) & 1;
          sum += differs ? row[i] : -row[i];
          differences += differs;
        }
        column[a] += mix(std::min(sum, -sum) + std::min(differences, count - differences));
      }
  }
};

struct Canonical {
  Rows rows;
  double group_order;
};

// McKay's graph (1979) has a vertex for each row with each sign, and then for each column likewise.
Canonical canonical(const Rows &rows) {
  constexpr int MOST_VERTICES = 4 * MOST, WORDS = MOST_VERTICES / WORDSIZE;
  const int first_column = 2 * rows.size(), vertices = first_column + 2 * n;
  static graph edges[MOST_VERTICES * WORDS], relabelled[MOST_VERTICES * WORDS];
  std::memset(edges, 0, sizeof edges);
  auto connect = [](int one, int other) {
    ADDELEMENT(edges + one * WORDS, other);
    ADDELEMENT(edges + other * WORDS, one);
  };
  for (size_t i = 0; i < rows.size(); i++)
    for (int j = 0; j < n; j++) {
      int sign = rows[i] >> j & 1;
      connect(2 * i, first_column + 2 * j + sign);
      connect(2 * i + 1, first_column + 2 * j + 1 - sign);
    }
  for (int vertex = 0; vertex < vertices; vertex += 2)
    connect(vertex, vertex + 1);

  Invariants invariants(rows);
  auto colour = [&](int vertex) {
    return vertex < first_column
               ? std::make_pair(0, invariants.row[vertex / 2])
               : std::make_pair(1, invariants.column[(vertex - first_column) / 2]);
  };
  int labels[MOST_VERTICES], partition[MOST_VERTICES], orbits[MOST_VERTICES];
  std::iota(labels, labels + vertices, 0);
  std::sort(labels, labels + vertices, [&](int a, int b) { return colour(a) < colour(b); });
  for (int i = 0; i < vertices; i++)
    partition[i] = i + 1 < vertices && colour(labels[i]) == colour(labels[i + 1]);

  DEFAULTOPTIONS_GRAPH(options);
  options.getcanon = 1;
  options.defaultptn = 0;
  statsblk stats;
  densenauty(edges, labels, partition, orbits, &options, &stats, WORDS, vertices, relabelled);

  // Each row and column takes the place and the sign of its first vertex.
  vector<int> signed_rows, signed_columns;
  uint64_t placed = 0;
  for (int i = 0; i < vertices; i++) {
    int vertex = labels[i];
    if (placed >> vertex / 2 & 1)
      continue;
    placed |= 1ULL << vertex / 2;
    if (vertex < first_column)
      signed_rows.push_back(vertex);
    else
      signed_columns.push_back(vertex - first_column);
  }
  Canonical form{{}, stats.grpsize1 * std::pow(10, stats.grpsize2)};
  for (int from : signed_rows) {
    Row row = 0;
    for (int j = 0; j < n; j++)
      row |= ((rows[from / 2] >> signed_columns[j] / 2 ^ from ^ signed_columns[j]) & 1) << j;
    form.rows.push_back(row);
  }
  return form;
}

// ---- Whole matrices. Most are shown equivalent to a known one, which is quicker than nauty.

// A matrix, with hashes of the 4-profile of each pair of rows, of each row, and of all.
struct Profiled {
  Rows rows;
  uint32_t of_pair[MOST][MOST];
  uint64_t of_row[MOST] = {}, of_all = 0;

  explicit Profiled(Rows matrix) : rows(std::move(matrix)) {
    Row products[MOST * MOST / 2];
    int pairs = 0;
    for (int a = 0; a < n; a++)
      for (int b = 0; b < a; b++)
        products[pairs++] = rows[a] ^ rows[b];
    for (int a = 0; a < n; a++)
      for (int b = 0; b < a; b++) {
        Row product = rows[a] ^ rows[b];
        uint32_t sixth_moment = 0;
        for (int pair = 0; pair < pairs; pair++) {
          int excess = weight(product ^ products[pair]) - n / 2, square = excess * excess;
          sixth_moment += square * square * square;
        }
        of_pair[a][b] = of_pair[b][a] = sixth_moment;
        of_row[a] += mix(sixth_moment);
        of_row[b] += mix(sixth_moment);
      }
    for (int a = 0; a < n; a++)
      of_all += mix(of_row[a]);
  }
};

// A search for an equivalence, which gives up after so many nodes.
struct Matcher {
  const Profiled &from, &to;
  long budget;
  int image[MOST];

  // The rows before `row` have their images. They cut the columns of both matrices into cells.
  bool extend(int row, Row used, const Row *from_cells, const Row *to_cells, int cells) {
    if (row == n)
      return true;
    if (--budget < 0)
      return false;
    Row source = from.rows[row] ^ from.rows[0], from_parts[MOST], to_parts[MOST];
    for (int i = 0; i < n; i++) {
      if (used >> i & 1 || from.of_row[row] != to.of_row[i] || !keeps_pairs(row, i))
        continue;
      image[row] = i;
      for (Row negation : {0u, ~0u}) {
        Row target = to.rows[i] ^ to.rows[image[0]] ^ negation;
        int parts = 0, cell = 0;
        for (; cell < cells; cell++) {
          if (weight(source & from_cells[cell]) != weight(target & to_cells[cell]))
            break;
          for (Row side : {0u, ~0u})
            if ((source ^ side) & from_cells[cell]) {
              from_parts[parts] = (source ^ side) & from_cells[cell];
              to_parts[parts++] = (target ^ side) & to_cells[cell];
            }
        }
        if (cell == cells && extend(row + 1, used | 1u << i, from_parts, to_parts, parts))
          return true;
      }
    }
    return false;
  }

  bool keeps_pairs(int row, int its_image) const {
    for (int earlier = 0; earlier < row; earlier++)
      if (from.of_pair[row][earlier] != to.of_pair[its_image][image[earlier]])
        return false;
    return true;
  }
};

Rows transposed(const Rows &rows) {
  Rows columns(n);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      columns[j] |= (rows[i] >> j & 1) << i;
  return columns;
}

std::set<Rows> classes;
std::unordered_map<uint64_t, vector<Profiled>> representatives; // By their profiles.

void record_matrix(const Rows &rows) {
  Profiled matrix(rows);
  auto &alike = representatives[matrix.of_all * 3 + Profiled(transposed(rows)).of_all];
  Row all_columns = (1u << n) - 1;
  for (long budget : {100, 1500})
    for (auto &known : alike)
      if (Matcher{matrix, known, budget, {}}.extend(0, 0, &all_columns, &all_columns, 1))
        return;
  if (classes.insert(canonical(rows).rows).second)
    alike.push_back(matrix);
}

// ---- Cliques

// Signs in two columns. With column 0 they are three columns, which show each pattern in n / 4 rows.
struct Pattern {
  Row columns = 0, signs = 0;
  int needed = 0;  // The rows that it still lacks.
  int offered = 0; // The candidates that have it.

  Pattern() = default;
  Pattern(Row columns, Row signs, const Rows &rows, const Row *candidates, int count)
      : columns(columns), signs(signs) {
    int held = 0, matching = 0;
    for (Row row : rows)
      held += (row & columns) == signs;
    for (int i = 0; i < count; i++)
      matching += (candidates[i] & columns) == signs;
    needed = n / 4 - held;
    offered = matching;
  }

  bool matches(Row row) const { return (row & columns) == signs; }
  bool is_hopeless() const { return needed < 0 || offered < needed; }
};

// `keep_orthogonal` copies the candidates that are orthogonal to a row, and returns their number. It
// reads and writes up to so many rows past the ends.
constexpr int PADDING = 16;

#ifdef __AVX512VPOPCNTDQ__
inline int keep_orthogonal(Row row, const Row *candidates, int count, Row *kept) {
  int total = 0;
  for (int i = 0; i < count; i += 16) {
    __m512i some = _mm512_loadu_si512(candidates + i);
    __m512i weights = _mm512_popcnt_epi32(some ^ _mm512_set1_epi32(row));
    __mmask16 lanes = _mm512_cmpeq_epi32_mask(weights, _mm512_set1_epi32(n / 2));
    if (count - i < 16)
      lanes &= (1 << (count - i)) - 1;
    _mm512_storeu_si512(kept + total, _mm512_maskz_compress_epi32(lanes, some));
    total += weight(lanes);
  }
  return total;
}
#else
// AVX2 has no population count, so each half of each byte is looked up.
inline __m256i weights(__m256i rows) {
  __m128i ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  __m256i table = _mm256_broadcastsi128_si256(ones), half = _mm256_set1_epi8(15);
  __m256i bytes = _mm256_add_epi8(_mm256_shuffle_epi8(table, rows & half),
                                  _mm256_shuffle_epi8(table, _mm256_srli_epi32(rows, 4) & half));
  return _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1));
}

// Nor can it pack chosen lanes. For each choice, this is the permutation that does.
struct Packings {
  alignas(32) int of[256][8] = {};

  Packings() {
    for (int lanes = 0; lanes < 256; lanes++)
      for (int lane = 0, packed = 0; lane < 8; lane++)
        if (lanes >> lane & 1)
          of[lanes][packed++] = lane;
  }
} const packings;

inline int keep_orthogonal(Row row, const Row *candidates, int count, Row *kept) {
  int total = 0;
  for (int i = 0; i < count; i += 8) {
    __m256i some = _mm256_loadu_si256((const __m256i *)(candidates + i));
    __m256i are_half =
        _mm256_cmpeq_epi32(weights(some ^ _mm256_set1_epi32(row)), _mm256_set1_epi32(n / 2));
    int lanes = _mm256_movemask_ps(_mm256_castsi256_ps(are_half));
    if (count - i < 8)
      lanes &= (1 << (count - i)) - 1;
    __m256i packing = _mm256_load_si256((const __m256i *)packings.of[lanes]);
    _mm256_storeu_si256((__m256i *)(kept + total), _mm256_permutevar8x32_epi32(some, packing));
    total += weight(lanes);
  }
  return total;
}
#endif

// Completes the rows in every way, branching only on the candidates of a scarce pattern.
void find_cliques(Rows &rows, const Row *candidates, int count) {
  int missing = n - rows.size();
  if (missing == 0)
    return record_matrix(rows);

  // The more candidates there are, the more pairs of columns are worth trying.
  int tries = count > 150 ? n - 2 : count > 40 ? 6 : 1, least_slack = INT_MAX;
  Pattern scarcest;
  for (int t = 0; t < tries; t++) {
    int a = 1 + (t * 7 + missing) % (n - 1), b = 1 + (a + t / 2 % (n - 2)) % (n - 1);
    Row columns = 1u << a | 1u << b;
    for (Row signs : {0u, 1u << a, 1u << b, columns}) {
      Pattern pattern(columns, signs, rows, candidates, count);
      if (pattern.is_hopeless())
        return;
      if (pattern.needed && pattern.offered - pattern.needed < least_slack) {
        least_slack = pattern.offered - pattern.needed;
        scarcest = pattern;
      }
    }
  }

  Row sorted[count + PADDING], next[count + PADDING];
  int matching = 0, others = count;
  for (int i = 0; i < count; i++)
    if (scarcest.matches(candidates[i]))
      sorted[matching++] = candidates[i];
    else
      sorted[--others] = candidates[i];

  for (int i = 0; i + scarcest.needed <= matching; i++) {
    int kept = keep_orthogonal(sorted[i], sorted + i + 1, count - i - 1, next);
    if (kept < missing - 1)
      continue;
    rows.push_back(sorted[i]);
    if (least_type > 0)
      kept = std::remove_if(next, next + kept, [&](Row row) { return !keeps_type(rows, row); }) - next;
    if (kept >= missing - 1)
      find_cliques(rows, next, kept);
    rows.pop_back();
  }
}

// ---- Isomorph rejection

// By their number of rows, the partial matrices all of whose completions are known. A candidate that
// leads to one is dropped for good.
std::set<Rows> exhausted[MOST + 1];

// A class of the partial matrices that have one more row.
struct Child {
  Canonical form;
  bool is_exhausted;
};

// Sorts the candidates for the next row into classes, with as few calls of nauty as it can.
class Children {
  Rows &rows;
  Rows runs; // Each a run of columns that are equal so far.
  std::map<Rows, Child> by_form;
  std::unordered_map<Row, Child *> by_row;

public:
  explicit Children(Rows &rows) : rows(rows) {
    Row boundaries = 0;
    for (Row row : rows)
      boundaries |= row ^ row >> 1;
    for (int first = 0, last = 0; last < n; last++)
      if (last == n - 1 || boundaries >> last & 1) {
        if (last > first)
          runs.push_back((2u << last) - (1u << first));
        first = last + 1;
      }
  }

  Child *of(Row candidate) {
    // Equal columns can be reordered, so the row's bits go to the top of each run.
    for (Row run : runs) {
      int zeros = weight(run) - weight(candidate & run);
      candidate = (candidate & ~run) | (run & run << zeros);
    }
    Child *&child = by_row[candidate];
    if (!child) {
      rows.push_back(candidate);
      Canonical form = canonical(rows);
      bool is_exhausted = exhausted[rows.size()].count(form.rows);
      rows.pop_back();
      child = &by_form.emplace(form.rows, Child{form, is_exhausted}).first->second;
    }
    return child;
  }
};

// Finds the needed pattern that the fewest candidates have, unless some pattern is hopeless.
bool find_scarcest(const Rows &rows, const Rows &candidates, Pattern &scarcest) {
  for (int a = 1; a < n; a++)
    for (int b = 1; b < a; b++) {
      Row columns = 1u << a | 1u << b;
      for (Row signs : {0u, 1u << a, 1u << b, columns}) {
        Pattern pattern(columns, signs, rows, candidates.data(), candidates.size());
        if (pattern.is_hopeless())
          return false;
        if (pattern.needed && (!scarcest.columns || pattern.offered < scarcest.offered))
          scarcest = pattern;
      }
    }
  return true;
}

// With so few rows, it pays to find every candidate's class at once.
constexpr int FEW_ROWS = 6;

void extend(Rows &rows, Rows &candidates, double group_order) {
  int depth = rows.size();
  if (depth == n)
    return record_matrix(rows);
  if (int(candidates.size()) < n - depth)
    return;
  if (depth >= rejection_rows && group_order <= small_group)
    return find_cliques(rows, candidates.data(), candidates.size());

  Children children(rows);
  vector<Child *> child_of(candidates.size()); // Null until it is needed.
  if (depth <= FEW_ROWS)
    for (size_t i = 0; i < candidates.size(); i++)
      child_of[i] = children.of(candidates[i]);
  auto is_open = [&](size_t i) { return !child_of[i] || !child_of[i]->is_exhausted; };

  for (Pattern scarcest;;) {
    int count = 0;
    for (size_t i = 0; i < candidates.size(); i++)
      if (is_open(i)) {
        candidates[count] = candidates[i];
        child_of[count++] = child_of[i];
      }
    candidates.resize(count);
    child_of.resize(count);
    if (!scarcest.columns && !find_scarcest(rows, candidates, scarcest))
      return;

    // Of the rows with that pattern, the one that leaves the largest group goes first.
    int offered = 0, best = -1;
    for (int i = 0; i < count; i++) {
      if (!scarcest.matches(candidates[i]))
        continue;
      if (!child_of[i])
        child_of[i] = children.of(candidates[i]);
      if (!is_open(i))
        continue;
      offered++;
      if (best < 0 || child_of[i]->form.group_order > child_of[best]->form.group_order)
        best = i;
    }
    if (offered < scarcest.needed)
      return;

    Child &child = *child_of[best];
    rows.push_back(candidates[best]);
    Rows next;
    for (int i = 0; i < count; i++)
      if (is_open(i) && are_orthogonal(candidates[best], candidates[i]) &&
          keeps_type(rows, candidates[i]))
        next.push_back(candidates[i]);
    extend(rows, next, child.form.group_order);
    rows.pop_back();
    child.is_exhausted = true;
    exhausted[depth + 1].insert(child.form.rows);
  }
}

// Three rows are unique up to equivalence, and a fourth is fixed by its type.
void classify_least_type() {
  for (auto &forms : exhausted)
    forms.clear();
  int q = n / 4;
  Row quarter = (1u << q) - 1;
  auto top = [&](int bits) { return quarter >> (q - bits) << (q - bits); };
  Row few = top(least_type), many = top(q - least_type);
  Row second = (quarter | quarter << q) << 2 * q, third = quarter << q | quarter << 3 * q;
  Row fourth = few | many << q | many << 2 * q | few << 3 * q;

  Rows three = {0, second, third}, rows = {0, second, third, fourth}, candidates;
  for (Row row = 0; row < 1u << n; row += 2)
    if (are_orthogonal(row, 0) && are_orthogonal(row, second) && are_orthogonal(row, third) &&
        are_orthogonal(row, fourth) && keeps_type(three, row) && keeps_type(rows, row))
      candidates.push_back(row);
  extend(rows, candidates, INFINITY);
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 4 || (n = std::atoi(argv[1])) < 4 || n > 28 || n % 4)
    return 2;
  rejection_rows = std::atoi(argv[2]);
  small_group = std::atoi(argv[3]);
  for (least_type = 0; least_type <= n / 8; least_type++)
    classify_least_type();
  std::printf("%zu\n", classes.size());
}
