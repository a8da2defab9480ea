// The usual way to count Williamson sequences up to equivalence: compress by the least prime of the
// length, filter by power spectrum, join by hash, then lift all four and join again. It needs AVX2,
// and uses AVX-512 where it can. Usage: williamson LENGTH, for an odd length from 3 to 63.
#include <bits/stdc++.h>
#include <immintrin.h>
using namespace std;
typedef unsigned long long U;
typedef vector<int> V;
// Half a sequence v, its power spectrum p, and a hash h that is linear in its autocorrelations.
struct alignas(64) S {
  float p[32];
  U h;
  signed char v[32];
};
typedef vector<S> L;
int n;
U R[64];
float C[2][32][32];
// Fills in p and h for a sequence of length m, unless a power is above 4n.
bool mk(S &s, int m) {
  auto &c = C[m == n];
  float d[32] = {};
  for (int j = 0; j <= m / 2; j++)
    for (int k = 0; k < 32; k++)
      d[k] += s.v[j] * c[j][k];
  bool bad = 0;
  for (int k = 0; k < 32; k++) {
    s.p[k] = d[k] * d[k];
    bad |= s.p[k] > 4 * n + .05f;
  }
  if (bad)
    return 0;
  int a[128];
  for (int i = 0; i < m; i++)
    a[i] = a[i + m] = s.v[min(i, m - i)];
  s.h = 0;
  for (int t = 0; t <= m / 2; t++) {
    long x = 0;
    for (int i = 0; i < m; i++)
      x += a[i] * a[i + t];
    s.h += R[t] * x;
  }
  return 1;
}
// Calls f on each pair whose powers sum to at most 4n.
template <class F> void pairs(L &A, L &B, F f) {
  for (size_t b0 = 0; b0 < B.size(); b0 += 160)
    for (size_t i = 0; i < A.size(); i++) {
#ifdef __AVX512F__
      auto l = _mm512_set1_ps(4 * n + .05f), x = l - _mm512_load_ps(A[i].p), y = l - _mm512_load_ps(A[i].p + 16);
      for (size_t j = b0, e = min(B.size(), b0 + 160); j < e; j++)
        if (!(_mm512_cmp_ps_mask(_mm512_load_ps(B[j].p), x, _CMP_GT_OQ) |
              _mm512_cmp_ps_mask(_mm512_load_ps(B[j].p + 16), y, _CMP_GT_OQ)))
          f(i, j);
#else
      __m256 l = _mm256_set1_ps(4 * n + .05f), x[4];
      for (int k = 0; k < 4; k++)
        x[k] = l - _mm256_load_ps(A[i].p + 8 * k);
      for (size_t j = b0, e = min(B.size(), b0 + 160); j < e; j++) {
        auto over = [&](int k) { return _mm256_cmp_ps(_mm256_load_ps(B[j].p + 8 * k), x[k], _CMP_GT_OQ); };
        if (!_mm256_movemask_ps(_mm256_or_ps(_mm256_or_ps(over(0), over(1)), _mm256_or_ps(over(2), over(3)))))
          f(i, j);
      }
#endif
    }
}
// Calls f on each four whose autocorrelations sum to zero.
template <class F> void join(L &A, L &B, L &c, L &D, F f) {
  vector<pair<U, U>> t;
  pairs(A, B, [&](U i, U j) { t.push_back({R[0] * 4 * n - A[i].h - B[j].h, i << 32 | j}); });
  if (t.empty())
    return;
  sort(t.begin(), t.end());
  int b = 10;
  while ((1ULL << b) < t.size() * 32)
    b++;
  vector<bool> bl(1ULL << b);
  for (auto &x : t)
    bl[x.first >> (64 - b)] = 1;
  pairs(c, D, [&](U k, U l) {
    U h = c[k].h + D[l].h;
    if (bl[h >> (64 - b)])
      for (auto it = lower_bound(t.begin(), t.end(), make_pair(h, 0ULL)); it != t.end() && it->first == h; it++)
        f(array<S *, 4>{&A[it->second >> 32], &B[(unsigned)it->second], &c[k], &D[l]});
  });
}
// With its indices multiplied by u.
V mul(S &s, int m, int u) {
  V v;
  for (int i = 0; i <= m / 2; i++) {
    int j = i * u % m;
    v.push_back(s.v[min(j, m - j)]);
  }
  return v;
}
vector<V> canon(array<S *, 4> q, int m) {
  vector<V> b;
  for (int u = 1; u <= m / 2; u++)
    if (gcd(u, m) == 1) {
      vector<V> c;
      for (auto s : q)
        c.push_back(mul(*s, m, u));
      sort(c.begin(), c.end());
      if (b.empty() || c < b)
        b = c;
    }
  return b;
}
int main(int, char **a) {
  n = atoi(a[1]);
  int p = 3;
  while (n % p)
    p++;
  if (p == n)
    p = 1;
  int m = n / p;
  mt19937_64 g(1);
  for (auto &r : R)
    r = g();
  for (int w : {m, n})
    for (int j = 0; j <= w / 2; j++)
      for (int k = 0; k <= w / 2; k++)
        C[w == n][j][k] = (j ? 2 : 1) * cos(2 * M_PI * j * k / w);
  map<int, L> T, T1;
  S s{};
  function<void(int, int)> go = [&](int i, int t) {
    if (i > m / 2) {
      if (t > 0 && t * t < 4 * n && mk(s, m)) {
        T[t].push_back(s);
        V v = mul(s, m, 1);
        bool ok = 1;
        for (int u = 2; u <= m / 2 && ok; u++)
          if (gcd(u, m) == 1)
            ok = v <= mul(s, m, u);
        if (ok)
          T1[t].push_back(s);
      }
      return;
    }
    for (int x = -p; x <= p; x += 2)
      s.v[i] = x, go(i + 1, t + (i ? 2 : 1) * x);
  };
  go(0, 0);
  set<vector<V>> seen, sol;
  auto rec = [&](array<S *, 4> q) {
    for (int t = 1; t < n; t++) {
      int x = 0;
      for (auto s : q)
        for (int i = 0; i < n; i++) {
          int j = (i + t) % n;
          x += s->v[min(i, n - i)] * s->v[min(j, n - j)];
        }
      assert(!x);
    }
    sol.insert(canon(q, n));
  };
  auto lift = [&](S &c) {
    L o;
    S s{};
    function<void(int)> f = [&](int j) {
      if (j > m / 2) {
        if (mk(s, n))
          o.push_back(s);
        return;
      }
      for (int b = 0; b < 1 << (j ? p : p / 2 + 1); b++) {
        int t = 0;
        for (int k = 0; k < p; k++) {
          int i = j + k * m, x = (b >> (j ? k : min(k, p - k)) & 1) ? 1 : -1;
          t += x;
          s.v[min(i, n - i)] = x;
        }
        if (t == c.v[j])
          f(j + 1);
      }
    };
    f(0);
    return o;
  };
  for (int w = 1; 4 * w * w <= 4 * n; w += 2)
    for (int x = w; x * x < 4 * n; x += 2)
      for (int y = x; y * y < 4 * n; y += 2)
        for (int z = y; z * z < 4 * n; z += 2)
          if (w * w + x * x + y * y + z * z == 4 * n)
            join(T1[w], T[x], T[y], T[z], [&](array<S *, 4> q) {
              if (p == 1)
                return rec(q);
              for (int j = 1; j <= m / 2; j++) {
                int t = 0;
                for (auto s : q)
                  t += (p - s->v[j]) / 2 + p * ((s->v[0] - p) / 2 & 1);
                if (t % 2 != 1)
                  return;
              } // Williamson product theorem, compressed
              if (!seen.insert(canon(q, m)).second)
                return;
              L l[4];
              for (int i = 0; i < 4; i++)
                if ((l[i] = lift(*q[i])).empty())
                  return;
              sort(l, l + 4, [](L &a, L &b) { return a.size() < b.size(); });
              join(l[0], l[3], l[1], l[2], rec);
            });
  printf("%zu\n", sol.size());
}
