// The usual way to classify Hadamard matrices: start from four rows of the least type, reject
// isomorphs with nauty up to ROWS rows and while the group is larger than GROUP, then find cliques.
// It links libnauty, needs AVX2, and uses AVX-512 where it can. Usage: classify ORDER ROWS GROUP.
#include <bits/stdc++.h>
#include <immintrin.h>
extern "C" {
#define set nauty_set
#define _Thread_local thread_local
#include <nauty/nauty.h>
#undef set
}
#undef ADDONEEDGE
#define ADDONEEDGE(g, v, w, m) (ADDELEMENT((g) + (v) * (m), w), ADDELEMENT((g) + (w) * (m), v))
using namespace std;
typedef unsigned W;
typedef vector<W> P;
typedef unsigned long long U;
#define pc __builtin_popcount
int n, K, T, GM;
double grp;
map<P, double> cls;
inline int ty(W x) {
  int p = pc(x);
  return min(p, n - p) / 4;
}
inline U mix(U x) {
  x *= 0x9E3779B97F4A7C15ULL;
  x ^= x >> 29;
  x *= 0xBF58476D1CE4E5B9ULL;
  return x ^ x >> 32;
}
// The canonical form of some rows, by nauty. It leaves their group's order in grp.
P canon(const P &r) {
  int k = r.size(), N = 2 * k + 2 * n, m = 2;
  static graph g[128 * 2], c[128 * 2];
  int lab[128], ptn[128], orb[128];
  memset(g, 0, sizeof g);
  U inv[32] = {}, ci[32] = {};
  for (int a = 0; a < k; a++)
    for (int b = 0; b < a; b++) {
      U s = 0;
      for (int c = 0; c < k; c++)
        for (int d = 0; d < c; d++)
          s += 1ULL << (12 * ty(r[a] ^ r[b] ^ r[c] ^ r[d]) % 60);
      s = mix(s);
      inv[a] += s;
      inv[b] += s;
    }
  for (int i = 0; i < k; i++)
    for (int j = 0; j < n; j++) {
      int b = r[i] >> j & 1;
      ADDONEEDGE(g, 2 * i, 2 * k + 2 * j + b, m);
      ADDONEEDGE(g, 2 * i + 1, 2 * k + 2 * j + 1 - b, m);
    }
  for (int i = 0; i < N; i += 2) {
    ADDONEEDGE(g, i, i + 1, m);
  }
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++) {
      U s = 0;
      int e = 0;
      for (int i = 0; i < k; i++) {
        int x = (r[i] >> a ^ r[i] >> b) & 1;
        s += x ? inv[i] : -inv[i];
        e += x;
      }
      ci[a] += mix(min(s, -s) + min(e, k - e));
    }
  auto key = [&](int v) { return v < 2 * k ? make_pair(0, inv[v / 2]) : make_pair(1, ci[v / 2 - k]); };
  iota(lab, lab + N, 0);
  sort(lab, lab + N, [&](int a, int b) { return key(a) < key(b); });
  for (int i = 0; i < N; i++)
    ptn[i] = i + 1 < N && key(lab[i]) == key(lab[i + 1]);
  DEFAULTOPTIONS_GRAPH(o);
  o.getcanon = 1;
  o.defaultptn = 0;
  statsblk s;
  densenauty(g, lab, ptn, orb, &o, &s, m, N, c);
  grp = s.grpsize1 * pow(10, s.grpsize2);
  vector<int> R, C;
  U sr = 0, sc = 0;
  for (int i = 0; i < N; i++) {
    int v = lab[i];
    if (v < 2 * k) {
      if (!(sr >> v / 2 & 1))
        sr |= 1ULL << v / 2, R.push_back(v);
    } else {
      v -= 2 * k;
      if (!(sc >> v / 2 & 1))
        sc |= 1ULL << v / 2, C.push_back(v);
    }
  }
  P out;
  for (int a : R) {
    W x = 0;
    for (int j = 0; j < n; j++)
      x |= ((r[a / 2] >> C[j] / 2 ^ a ^ C[j]) & 1) << j;
    out.push_back(x);
  }
  return out;
}
// Completed matrices: find an explicit equivalence to a known representative; nauty only when none is found.
struct Rep {
  P r;
  W I[32][32];
  U v[32];
};
unordered_map<U, vector<Rep>> reps;
int mp[32];
long budget;
bool iso(Rep &A, Rep &B, int k, W used, W *ca, W *cb, int nc) {
  if (k == n)
    return 1;
  if (--budget < 0)
    return 0;
  W x = A.r[k] ^ A.r[0], da[32], db[32];
  for (int i = 0; i < n; i++)
    if (!(used >> i & 1) && A.v[k] == B.v[i]) {
      int j = 0;
      while (j < k && A.I[k][j] == B.I[i][mp[j]])
        j++;
      if (j < k)
        continue;
      mp[k] = i;
      for (W sg : {0u, ~0u}) {
        W y = B.r[i] ^ B.r[mp[0]] ^ sg;
        int m = 0, c = 0;
        for (; c < nc; c++) {
          if (pc(x & ca[c]) != pc(y & cb[c]))
            break;
          if (x & ca[c])
            da[m] = x & ca[c], db[m++] = y & cb[c];
          if (~x & ca[c])
            da[m] = ~x & ca[c], db[m++] = ~y & cb[c];
        }
        if (c == nc && iso(A, B, k + 1, used | 1u << i, da, db, m))
          return 1;
      }
    }
  return 0;
}
U prof(Rep &A) {
  W X[512];
  int m = 0;
  for (int a = 0; a < n; a++) {
    A.v[a] = 0;
    for (int b = 0; b < a; b++)
      X[m++] = A.r[a] ^ A.r[b];
  }
  int i = 0;
  for (int a = 0; a < n; a++)
    for (int b = 0; b < a; b++) {
      W s = 0, x = X[i++];
      for (int j = 0; j < m; j++) {
        int d = pc(x ^ X[j]) - n / 2;
        d *= d;
        s += d * d * d;
      }
      A.I[a][b] = A.I[b][a] = s;
      A.v[a] += mix(s);
      A.v[b] += mix(s);
    }
  U h = 0;
  for (int a = 0; a < n; a++)
    h += mix(A.v[a]);
  return h;
}
void fin(P &r) {
  Rep A, Tr;
  A.r = r;
  Tr.r.assign(n, 0);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      Tr.r[j] |= (r[i] >> j & 1) << i;
  auto &b = reps[prof(A) * 3 + prof(Tr)];
  W all = (1u << n) - 1;
  for (long lim : {100, 1500})
    for (auto &B : b) {
      budget = lim;
      if (iso(A, B, 0, 0, &all, &all, 1))
        return;
    }
  P c = canon(r);
  if (!cls.count(c))
    b.push_back(A);
  cls[c] = grp;
}
// AVX2 has no population count, and no instruction that packs chosen lanes.
inline __m256i ones(__m256i x) {
  auto table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  auto low = _mm256_set1_epi8(15);
  auto bytes =
      _mm256_add_epi8(_mm256_shuffle_epi8(table, x & low), _mm256_shuffle_epi8(table, _mm256_srli_epi32(x, 4) & low));
  return _mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)), _mm256_set1_epi16(1));
}
alignas(32) int packing[256][8];
// Whether x and the last row keep every four rows at type T or above.
bool good(const P &r, W x) {
  int k = r.size();
  if (T)
    for (int a = 0; a < k; a++)
      for (int b = 0; b < a; b++)
        if (ty(x ^ r[k - 1] ^ r[a] ^ r[b]) < T && a != k - 1)
          return 0;
  return 1;
}
// Any 3 columns show each sign pattern n/4 times: branch only inside the scarcest pattern class.
void clique(P &r, const W *c0, int s) {
  int need = n - r.size();
  if (!need)
    return fin(r);
  W M = 0, V = 0;
  int slack = 1e9, nd = 0;
  for (int t = 0, lim = s > 150 ? n - 2 : s > 40 ? 6 : 1; t < lim; t++) {
    int a = 1 + (t * 7 + need) % (n - 1), b = 1 + (a + t / 2 % (n - 2)) % (n - 1);
    W m = 1u << a | 1u << b;
    for (W v : {0u, 1u << a, 1u << b, m}) {
      int q = n / 4, h = 0;
      for (W x : r)
        q -= (x & m) == v;
      for (int i = 0; i < s; i++)
        h += (c0[i] & m) == v;
      if (q < 0 || h < q)
        return;
      if (q && h - q < slack)
        slack = h - q, M = m, V = v, nd = q;
    }
  }
  W c[s + 16], b[s + 16];
  int lo = 0, hi = s;
  for (int i = 0; i < s; i++)
    if ((c0[i] & M) == V)
      c[lo++] = c0[i];
    else
      c[--hi] = c0[i];
  for (int i = 0; i + nd <= lo; i++) {
    int t = 0;
    W x = c[i];
#ifdef __AVX512VPOPCNTDQ__
    for (int j = i + 1; j < s; j += 16) {
      auto y = _mm512_loadu_si512(c + j);
      __mmask16 k = _mm512_cmpeq_epi32_mask(_mm512_popcnt_epi32(y ^ _mm512_set1_epi32(x)), _mm512_set1_epi32(n / 2));
      if (s - j < 16)
        k &= (1 << (s - j)) - 1;
      _mm512_storeu_si512(b + t, _mm512_maskz_compress_epi32(k, y));
      t += pc(k);
    }
#else
    for (int j = i + 1; j < s; j += 8) {
      auto y = _mm256_loadu_si256((__m256i *)(c + j));
      int k = _mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(ones(y ^ _mm256_set1_epi32(x)), _mm256_set1_epi32(n / 2)));
      if (s - j < 8)
        k &= (1 << (s - j)) - 1;
      _mm256_storeu_si256((__m256i *)(b + t), _mm256_permutevar8x32_epi32(y, _mm256_load_si256((__m256i *)packing[k])));
      t += pc(k);
    }
#endif
    if (t < need - 1)
      continue;
    r.push_back(x);
    if (T) {
      int u = 0;
      for (int j = 0; j < t; j++)
        if (good(r, b[j]))
          b[u++] = b[j];
      t = u;
    }
    if (t >= need - 1)
      clique(r, b, t);
    r.pop_back();
  }
}
set<P> seen[33];
void go(P &r, P &c, double G) {
  int k = r.size();
  if (k == n)
    return fin(r);
  if ((int)c.size() < n - k)
    return;
  if (k >= K && G <= GM) {
    return clique(r, c.data(), c.size());
  }
  // seen[k] holds partial matrices all of whose completions are known; a row that leads to one is dropped for good.
  W same = 0;
  for (W x : r)
    same |= x ^ x >> 1;
  vector<W> run;
  for (int i = 0, j = 0; j < n; j++)
    if (j == n - 1 || same >> j & 1) {
      if (j > i)
        run.push_back((2u << j) - (1u << i));
      i = j + 1;
    }
  struct E {
    P key;
    double g;
    bool done;
  };
  map<P, E> byk;
  unordered_map<W, E *> memo;
  auto get = [&](W x) {
    for (W m : run) {
      int z = pc(m) - pc(x & m);
      x = (x & ~m) | (m & m << z);
    }
    auto &e = memo[x];
    if (!e) {
      r.push_back(x);
      P q = canon(r);
      r.pop_back();
      e = &byk.emplace(q, E{q, grp, seen[k + 1].count(q) > 0}).first->second;
    }
    return e;
  };
  vector<E *> e(c.size());
  if (k <= 6)
    for (size_t i = 0; i < c.size(); i++)
      e[i] = get(c[i]);
  W M = 0, V = 0;
  int nd = 0;
  for (;;) {
    int s = 0;
    for (size_t i = 0; i < c.size(); i++)
      if (!e[i] || !e[i]->done)
        c[s] = c[i], e[s++] = e[i];
    c.resize(s);
    e.resize(s);
    if (!M) {
      long best = 1e18;
      for (int a = 1; a < n; a++)
        for (int b = 1; b < a; b++) {
          W m = 1u << a | 1u << b;
          for (W v : {0u, 1u << a, 1u << b, m}) {
            int q = n / 4, h = 0;
            for (W x : r)
              q -= (x & m) == v;
            for (W x : c)
              h += (x & m) == v;
            if (q < 0 || h < q)
              return;
            if (q && h < best)
              best = h, M = m, V = v, nd = q;
          }
        }
    }
    int h = 0, pick = -1;
    for (int i = 0; i < s; i++)
      if ((c[i] & M) == V) {
        if (!e[i])
          e[i] = get(c[i]);
        if (!e[i]->done) {
          h++;
          if (pick < 0 || e[i]->g > e[pick]->g)
            pick = i;
        }
      }
    if (h < nd)
      return;
    W x = c[pick];
    E *z = e[pick];
    r.push_back(x);
    P d;
    for (int i = 0; i < s; i++)
      if (!(e[i] && e[i]->done) && pc(x ^ c[i]) == n / 2 && good(r, c[i]))
        d.push_back(c[i]);
    go(r, d, z->g);
    r.pop_back();
    z->done = 1;
    seen[k + 1].insert(z->key);
  }
}
int main(int, char **a) {
  for (int k = 0; k < 256; k++)
    for (int lane = 0, t = 0; lane < 8; lane++)
      if (k >> lane & 1)
        packing[k][t++] = lane;
  n = atoi(a[1]);
  K = atoi(a[2]);
  GM = atoi(a[3]);
  int q = n / 4;
  W Q = (1 << q) - 1;
  for (T = 0; T <= q / 2; T++) {
    for (auto &s : seen)
      s.clear();
    P r = {0, (Q | Q << q) << 2 * q, Q << q | Q << 3 * q};
    auto top = [&](int t) { return (Q >> (q - t)) << (q - t); };
    W x = top(T) | top(q - T) << q | top(q - T) << 2 * q | top(T) << 3 * q;
    P c;
    for (W y = 0; y < 1u << n; y += 2)
      if (pc(y) == n / 2 && pc(y ^ r[1]) == n / 2 && pc(y ^ r[2]) == n / 2 && pc(y ^ x) == n / 2 && good(r, y))
        c.push_back(y);
    r.push_back(x);
    P d;
    for (W y : c)
      if (good(r, y))
        d.push_back(y);
    go(r, d, 1e9);
  }
  printf("%zu\n", cls.size());
}
