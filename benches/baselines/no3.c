// The plain way to count no-three-in-line grids: two points a row, the tightest row first, masks of
// forbidden cells, and no symmetry. Usage: no3 SIZE, for a size of up to 16.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  unsigned short row[16];
} Cells;

// A cell is 16 times its row, plus its column.
int size, placed[32];
Cells line_through[256][256];
long long solutions;

// Adds a point after the first `count`, and forbids its lines through them.
static inline void place(Cells *forbidden, int count, int cell) {
  placed[count] = cell;
  for (int i = 0; i < count; i++)
    for (int y = 0; y < 16; y++)
      forbidden->row[y] |= line_through[cell][placed[i]].row[y];
}

// `done` has a bit for each row that has its two points.
void search(Cells forbidden, int count, unsigned done) {
  if (count == 2 * size) {
    solutions++;
    return;
  }
  int y = -1, least = 99;
  unsigned all = (1u << size) - 1;
  for (int row = 0; row < size; row++)
    if (!(done >> row & 1)) {
      int open = __builtin_popcount(all & ~forbidden.row[row]);
      if (open < 2)
        return;
      // The fewest open cells, and then the nearest to the middle.
      int key = open * 32 + abs(2 * row - size + 1);
      if (y < 0 || key < least) {
        least = key;
        y = row;
      }
    }
  for (unsigned first = all & ~forbidden.row[y]; first & (first - 1); first &= first - 1) {
    Cells one = forbidden;
    place(&one, count, y * 16 + __builtin_ctz(first));
    for (unsigned second = first & (first - 1); second; second &= second - 1) {
      Cells two = one;
      place(&two, count + 1, y * 16 + __builtin_ctz(second));
      search(two, count + 2, done | 1u << y);
    }
  }
}

int main(int argc, char **argv) {
  if (argc != 2 || (size = atoi(argv[1])) < 1 || size > 16)
    return 2;
  for (int p = 0; p < 256; p++)
    for (int q = 0; q < 256; q++)
      for (int r = 0; p != q && r < 256; r++)
        if ((q % 16 - p % 16) * (r / 16 - p / 16) == (q / 16 - p / 16) * (r % 16 - p % 16))
          line_through[p][q].row[r / 16] |= 1 << r % 16;
  search((Cells){0}, 0, 0);
  printf("%lld\n", solutions);
}
