// The usual way to count Williamson sequences up to equivalence: compress by the least prime of the
// length (Đoković and Kotsireas, 2015), filter by power spectrum, join by hash, then lift all four and
// join again. It needs AVX2, and uses AVX-512 where it can.
// Usage: williamson LENGTH, for an odd length from 3 to 63.
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <vector>

using std::vector;

namespace {

constexpr int HALF = 32;            // Room for half of a symmetric sequence.
constexpr float TOLERANCE = 0.05f;  // For the rounding of a power.
constexpr size_t CACHE_BLOCK = 160; // So many sequences stay in the first-level cache.

struct alignas(64) Sequence {
  float power[HALF];       // Its power spectral density.
  uint64_t hash;           // Linear in its periodic autocorrelations.
  signed char entry[HALF]; // Entries 0 to length / 2. The rest mirror them.
};
using Sequences = vector<Sequence>;
using Quadruple = std::array<const Sequence *, 4>;
using Half = vector<int>;

int n;            // The length.
int factor;       // The compression: the least prime of n, or 1 if n is prime.
int short_length; // n / factor.
uint64_t hash_weight[2 * HALF];
float cosines[2][HALF][HALF]; // The Fourier transforms of the short and of the full length.

std::set<vector<Half>> lifted_classes, solution_classes;

void make_tables() {
  std::mt19937_64 random(1);
  for (auto &weight : hash_weight)
    weight = random();
  for (int length : {short_length, n})
    for (int j = 0; j <= length / 2; j++)
      for (int k = 0; k <= length / 2; k++)
        cosines[length == n][j][k] = (j ? 2 : 1) * std::cos(2 * M_PI * j * k / length);
}

// The four powers at each frequency sum to 4n, so none is more.
float power_bound() { return 4 * n + TOLERANCE; }

// Fills in the power and the hash, unless a power is too great.
bool passes_power_test(Sequence &sequence, int length) {
  auto &transform = cosines[length == n];
  float amplitude[HALF] = {};
  for (int j = 0; j <= length / 2; j++)
    for (int k = 0; k < HALF; k++)
      amplitude[k] += sequence.entry[j] * transform[j][k];
  bool is_over = false;
  for (int k = 0; k < HALF; k++) {
    sequence.power[k] = amplitude[k] * amplitude[k];
    is_over |= sequence.power[k] > power_bound();
  }
  if (is_over)
    return false;

  int twice[4 * HALF];
  for (int i = 0; i < length; i++)
    twice[i] = twice[i + length] = sequence.entry[std::min(i, length - i)];
  sequence.hash = 0;
  for (int shift = 0; shift <= length / 2; shift++) {
    long correlation = 0;
    for (int i = 0; i < length; i++)
      correlation += twice[i] * twice[i + shift];
    sequence.hash += hash_weight[shift] * correlation;
  }
  return true;
}

// What one sequence leaves of the bound at each frequency, held in registers.
#ifdef __AVX512F__
struct Headroom {
  __m512 low, high;

  explicit Headroom(const Sequence &one) {
    __m512 bound = _mm512_set1_ps(power_bound());
    low = bound - _mm512_load_ps(one.power);
    high = bound - _mm512_load_ps(one.power + 16);
  }

  bool admits(const Sequence &other) const {
    return !(_mm512_cmp_ps_mask(_mm512_load_ps(other.power), low, _CMP_GT_OQ) |
             _mm512_cmp_ps_mask(_mm512_load_ps(other.power + 16), high, _CMP_GT_OQ));
  }
};
#else
struct Headroom {
  __m256 quarter[4];

  explicit Headroom(const Sequence &one) {
    for (int k = 0; k < 4; k++)
      quarter[k] = _mm256_set1_ps(power_bound()) - _mm256_load_ps(one.power + 8 * k);
  }

  bool admits(const Sequence &other) const {
    auto over = [&](int k) {
      return _mm256_cmp_ps(_mm256_load_ps(other.power + 8 * k), quarter[k], _CMP_GT_OQ);
    };
    __m256 any = _mm256_or_ps(_mm256_or_ps(over(0), over(1)), _mm256_or_ps(over(2), over(3)));
    return !_mm256_movemask_ps(any);
  }
};
#endif

// Visits the indices of each pair whose powers together keep to the bound.
template <class Visit> void for_each_pair(const Sequences &a, const Sequences &b, Visit visit) {
  for (size_t block = 0; block < b.size(); block += CACHE_BLOCK) {
    size_t end = std::min(b.size(), block + CACHE_BLOCK);
    for (size_t i = 0; i < a.size(); i++) {
      Headroom headroom(a[i]);
      for (size_t j = block; j < end; j++)
        if (headroom.admits(b[j]))
          visit(i, j);
    }
  }
}

// Visits each four whose autocorrelations sum to zero, by meeting in the middle.
template <class Visit>
void join(const Sequences &a, const Sequences &b, const Sequences &c, const Sequences &d,
          Visit visit) {
  // The hash that each pair of a and b needs of the other two, and its indices.
  vector<std::pair<uint64_t, uint64_t>> needs;
  for_each_pair(a, b, [&](uint64_t i, uint64_t j) {
    needs.push_back({hash_weight[0] * 4 * n - a[i].hash - b[j].hash, i << 32 | j});
  });
  if (needs.empty())
    return;
  std::sort(needs.begin(), needs.end());

  // A Bloom filter of one hash spares most of the binary searches.
  int bits = 10;
  while ((1ULL << bits) < needs.size() * 32)
    bits++;
  vector<bool> may_be_needed(1ULL << bits);
  for (auto &need : needs)
    may_be_needed[need.first >> (64 - bits)] = true;

  for_each_pair(c, d, [&](uint64_t k, uint64_t l) {
    uint64_t hash = c[k].hash + d[l].hash;
    if (!may_be_needed[hash >> (64 - bits)])
      return;
    auto need = std::lower_bound(needs.begin(), needs.end(), std::make_pair(hash, uint64_t{0}));
    for (; need != needs.end() && need->first == hash; need++)
      visit(Quadruple{&a[need->second >> 32], &b[uint32_t(need->second)], &c[k], &d[l]});
  });
}

// A sequence with its indices multiplied by a unit.
Half decimated(const Sequence &sequence, int length, int unit) {
  Half half;
  for (int i = 0; i <= length / 2; i++) {
    int j = i * unit % length;
    half.push_back(sequence.entry[std::min(j, length - j)]);
  }
  return half;
}

bool is_least_decimation(const Sequence &sequence, int length) {
  Half own = decimated(sequence, length, 1);
  for (int unit = 2; unit <= length / 2; unit++)
    if (std::gcd(unit, length) == 1 && decimated(sequence, length, unit) < own)
      return false;
  return true;
}

// The least form under decimation and reordering. Positive sums have settled the signs.
vector<Half> canonical_form(Quadruple four, int length) {
  vector<Half> least;
  for (int unit = 1; unit <= length / 2; unit++) {
    if (std::gcd(unit, length) != 1)
      continue;
    vector<Half> form;
    for (auto sequence : four)
      form.push_back(decimated(*sequence, length, unit));
    std::sort(form.begin(), form.end());
    if (least.empty() || form < least)
      least = form;
  }
  return least;
}

// The compressed sequences that pass the power test, by their positive sums.
struct Candidates {
  std::map<int, Sequences> all, least_decimations;
};

void generate(Candidates &candidates, Sequence &sequence, int place, int sum) {
  if (place > short_length / 2) {
    if (sum > 0 && sum * sum < 4 * n && passes_power_test(sequence, short_length)) {
      candidates.all[sum].push_back(sequence);
      if (is_least_decimation(sequence, short_length))
        candidates.least_decimations[sum].push_back(sequence);
    }
    return;
  }
  for (int entry = -factor; entry <= factor; entry += 2) {
    sequence.entry[place] = entry;
    generate(candidates, sequence, place + 1, sum + (place ? 2 : 1) * entry);
  }
}

// Adds the full sequences that compress to this one, and pass the power test.
void lift(const Sequence &compressed, Sequence &full, int place, Sequences &lifts) {
  if (place > short_length / 2) {
    if (passes_power_test(full, n))
      lifts.push_back(full);
    return;
  }
  // The entries that make up place 0 mirror one another.
  int free_signs = place ? factor : factor / 2 + 1;
  for (int signs = 0; signs < 1 << free_signs; signs++) {
    int sum = 0;
    for (int k = 0; k < factor; k++) {
      int i = place + k * short_length;
      int sign = signs >> (place ? k : std::min(k, factor - k)) & 1 ? 1 : -1;
      sum += sign;
      full.entry[std::min(i, n - i)] = sign;
    }
    if (sum == compressed.entry[place])
      lift(compressed, full, place + 1, lifts);
  }
}

// Williamson's product theorem (1944), as it reads for compressed sequences.
bool obeys_product_theorem(Quadruple four) {
  for (int place = 1; place <= short_length / 2; place++) {
    int negatives = 0;
    for (auto sequence : four) {
      int starts_negative = (sequence->entry[0] - factor) / 2 & 1;
      negatives += (factor - sequence->entry[place]) / 2 + factor * starts_negative;
    }
    if (negatives % 2 != 1)
      return false;
  }
  return true;
}

// Hashes could collide, so the autocorrelations are checked.
void record_solution(Quadruple four) {
  for (int shift = 1; shift < n; shift++) {
    int correlation = 0;
    for (auto sequence : four)
      for (int i = 0; i < n; i++) {
        int j = (i + shift) % n;
        correlation += sequence->entry[std::min(i, n - i)] * sequence->entry[std::min(j, n - j)];
      }
    assert(correlation == 0);
  }
  solution_classes.insert(canonical_form(four, n));
}

void lift_and_join(Quadruple four) {
  if (factor == 1)
    return record_solution(four);
  if (!obeys_product_theorem(four))
    return;
  if (!lifted_classes.insert(canonical_form(four, short_length)).second)
    return;
  Sequences lifts[4];
  for (int i = 0; i < 4; i++) {
    Sequence full{};
    lift(*four[i], full, 0, lifts[i]);
    if (lifts[i].empty())
      return;
  }
  // The shortest list goes with the longest, so that the two halves are about as much work.
  std::sort(lifts, lifts + 4, [](auto &one, auto &other) { return one.size() < other.size(); });
  join(lifts[0], lifts[3], lifts[1], lifts[2], [](Quadruple full) { record_solution(full); });
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 2 || (n = std::atoi(argv[1])) < 3 || n > 63 || n % 2 == 0)
    return 2;
  factor = 3;
  while (n % factor)
    factor++;
  if (factor == n)
    factor = 1;
  short_length = n / factor;
  make_tables();

  Candidates candidates;
  Sequence sequence{};
  generate(candidates, sequence, 0, 0);

  // The squares of the four sums add up to 4n. The first sequence settles the decimation.
  auto &[all, least] = candidates;
  for (int a = 1; a * a <= n; a += 2)
    for (int b = a; b * b < 4 * n; b += 2)
      for (int c = b; c * c < 4 * n; c += 2)
        for (int d = c; d * d < 4 * n; d += 2)
          if (a * a + b * b + c * c + d * d == 4 * n)
            join(least[a], all[b], all[c], all[d], [](Quadruple four) { lift_and_join(four); });
  std::printf("%zu\n", solution_classes.size());
}
