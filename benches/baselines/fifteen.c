// The 15-puzzle by IDA* with the Manhattan distance (Korf, 1985).
//
//   fifteen TILES     prints the fewest moves; the tiles are row by row, with 0 for the blank
//
// It does not end if the goal cannot be reached.
#include <stdio.h>
#include <stdlib.h>

// By cell; by tile and cell; and each cell's neighbours, which end with -1.
static int tile[16], distance[16][16], neighbours[16][5];
static long nodes;

// Whether the goal is within `left` moves, the first of which does not take the blank back to `from`.
static int search(int blank, int from, int estimate, int left) {
    if (!estimate) return 1;
    for (int *to = neighbours[blank]; *to >= 0; to++) {
        if (*to == from) continue;
        int moved = tile[*to], next = estimate - distance[moved][*to] + distance[moved][blank];
        nodes++;
        if (next >= left) continue;
        tile[blank] = moved;
        if (search(*to, blank, next, left - 1)) return 1;
        tile[*to] = moved;
    }
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2) return fputs("usage: fifteen 1,2,3,4/5,6,7,8/9,10,11,12/13,14,0,15\n", stderr), 2;
    int blank = 0, estimate = 0;
    char *text = argv[1];
    for (int cell = 0; cell < 16; cell++) {
        int *to = neighbours[cell];
        if (cell > 3) *to++ = cell - 4;
        if (cell % 4) *to++ = cell - 1;
        if (cell % 4 < 3) *to++ = cell + 1;
        if (cell < 12) *to++ = cell + 4;
        *to = -1;
        for (int t = 1; t < 16; t++) distance[t][cell] = abs((t - 1) / 4 - cell / 4) + abs((t - 1) % 4 - cell % 4);
        tile[cell] = strtol(text, &text, 10) & 15;
        if (*text) text++;
        if (!tile[cell]) blank = cell;
        estimate += distance[tile[cell]][cell];
    }
    int bound = estimate;
    while (!search(blank, -1, estimate, bound)) bound += 2;
    printf("%d moves, %ld nodes\n", bound, nodes);
}
