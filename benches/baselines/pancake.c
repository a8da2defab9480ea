// The growth of the pancake graph, by a breadth-first search with a byte for each permutation.
//
//   pancake N     prints the number of stacks of N pancakes at each distance from the sorted one
#include <stdio.h>
#include <stdlib.h>

static int n;

// The place of a permutation of 0..n-1 in the dictionary (Lehmer, 1960).
static long rank(const int *stack) {
    long rank = 0;
    unsigned seen = 0;
    for (int i = 0; i < n; i++) {
        rank = rank * (n - i) + stack[i] - __builtin_popcount(seen & ((1u << stack[i]) - 1));
        seen |= 1u << stack[i];
    }
    return rank;
}

static void unrank(long rank, int *stack) {
    for (int i = n - 1; i >= 0; i--) {
        stack[i] = rank % (n - i);
        rank /= n - i;
        for (int j = i + 1; j < n; j++) stack[j] += stack[j] >= stack[i];
    }
}

int main(int argc, char **argv) {
    n = argc == 2 ? atoi(argv[1]) : 0;
    if (n < 1 || n > 13) return fputs("usage: pancake N, from 1 to 13\n", stderr), 2;
    long states = 1, size = 1;
    for (int i = 2; i <= n; i++) states *= i;
    // One more than a state's distance, or 0 until it is reached.
    char *depth = calloc(states, 1);
    if (!depth) return fputs("out of memory\n", stderr), 2;
    depth[0] = 1;
    for (int level = 1; size; level++) {
        printf("%ld ", size);
        size = 0;
        for (long state = 0; state < states; state++) {
            if (depth[state] != level) continue;
            int stack[16], flipped[16];
            unrank(state, stack);
            for (int top = 2; top <= n; top++) {
                for (int i = 0; i < n; i++) flipped[i] = stack[i < top ? top - 1 - i : i];
                long next = rank(flipped);
                if (!depth[next]) depth[next] = level + 1, size++;
            }
        }
    }
    puts("");
}
