/* The baseline for square-spectrum: every pair of spacings, one dot product each, in plain C.
 * Usage: spectrum ACROSS DOWN SPAN, with SPAN at most 30 and at most 14 lines each way.
 * Prints a line for each number of squares: that number, its pairs, and a witness as two bitsets. */
#include <stdio.h>
#include <stdlib.h>

enum { DISTANCES = 32, MOST_SQUARES = 1024 };

/* How many pairs of lines are each distance apart. */
typedef unsigned char Profile[DISTANCES];

/* Lists the sets of so many lines, from 0 to at most `span`, with their profiles. */
static int spacings(int lines, int span, Profile **profiles, unsigned **sets) {
  int count = 0;
  for (unsigned set = 1; set < 2u << span; set += 2)
    count += __builtin_popcount(set) == lines;
  *profiles = calloc(count, sizeof(Profile));
  *sets = calloc(count, sizeof(unsigned));
  count = 0;
  for (unsigned set = 1; set < 2u << span; set += 2)
    if (__builtin_popcount(set) == lines) {
      for (int distance = 1; distance <= span; distance++)
        (*profiles)[count][distance - 1] = __builtin_popcount(set & set >> distance);
      (*sets)[count++] = set;
    }
  return count;
}

int main(int argc, char **argv) {
  if (argc != 4)
    return 2;
  Profile *across, *down;
  unsigned *across_sets, *down_sets;
  int rows = spacings(atoi(argv[1]), atoi(argv[3]), &across, &across_sets);
  int columns = spacings(atoi(argv[2]), atoi(argv[3]), &down, &down_sets);

  static unsigned long long pairs[MOST_SQUARES];
  static unsigned witness[MOST_SQUARES][2];
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      int squares = 0;
      for (int distance = 0; distance < DISTANCES; distance++)
        squares += across[i][distance] * down[j][distance];
      if (!pairs[squares]++) {
        witness[squares][0] = across_sets[i];
        witness[squares][1] = down_sets[j];
      }
    }
  for (int squares = 0; squares < MOST_SQUARES; squares++)
    if (pairs[squares])
      printf("%d %llu %u %u\n", squares, pairs[squares], witness[squares][0], witness[squares][1]);
  return 0;
}
