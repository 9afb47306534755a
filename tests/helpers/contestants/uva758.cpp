// A contestant's UVa 758 program, on one global array of rows from the top.
#include "mistakes.h"

char a[10][16];
int seen[10][15], stamp, name_r, name_c;

int fill(int r, int c, char color, bool erase) {
    if (r < 0 || r > 9 || c < 0 || c > 14 || a[r][c] != color || seen[r][c] == stamp) return 0;
    seen[r][c] = stamp;
    if (erase) a[r][c] = 0;
    bool better = c < name_c || (c == name_c && (HAS("name-highest") ? r < name_r : r > name_r));
    if (better || HAS("name-last-visited")) name_r = r, name_c = c;
    int size = 1 + fill(r + 1, c, color, erase);
    size += fill(r - 1, c, color, erase);
    size += fill(r, c + 1, color, erase);
    return size + fill(r, c - 1, color, erase);
}

void settle() {
    for (int c = 0; c < 15; c++)
        for (int pass = 0; pass < (HAS("one-pass-fall") ? 1 : 10); pass++)
            for (int r = 9; r > 0; r--)
                if (!a[r][c]) a[r][c] = a[r - 1][c], a[r - 1][c] = 0;
    for (int c = 0; c < 14 && !HAS("no-shift"); c++)
        for (int tries = HAS("shift-once") ? 1 : 15; tries-- && !a[9][c];)
            for (int r = 0; r < 10; r++) memmove(&a[r][c], &a[r][c + 1], 15 - c);
}

int main(int argc, char **argv) {
    choose(argc, argv);
    int games;
    if (scanf("%d", &games) != 1) return 1;
    for (int game = 1; game <= games; game++) {
        for (auto &row : a)
            if (scanf("%15s", row) != 1) return 1;
        printf(HAS("no-blank") ? "Game %d:\n" : "Game %d:\n\n", game);
        int score = 0, left = 150;
        for (int move = 1;; move++) {
            int best = 1, best_r = 0, best_c = 0;
            stamp++;
            for (int k = 0; k < 150; k++) {
                int r = HAS("scan-rows") ? k / 15 : 9 - k % 10, c = HAS("scan-rows") ? k % 15 : k / 10;
                if (HAS("scan-each-tile")) stamp++;
                int size = a[r][c] ? fill(r, c, a[r][c], false) : 0;
                if (size > best || (HAS("or-equal") && size == best)) best = size, best_r = r, best_c = c;
                if (HAS("first-group") && best > 1) break;
            }
            if (best < 2) break;
            char color = a[best_r][best_c];
            stamp++, name_c = 99;
            fill(best_r, best_c, color, true);
            if (HAS("name-first-scanned")) name_r = best_r, name_c = best_c;
            int points = HAS("square") ? best * best : (best - 2) * (best - 2);
            printf("Move %d at (%d,%d): removed %d balls of color %c, got %d points.\n", move,
                   HAS("row-from-top") ? name_r + 1 : 10 - name_r, name_c + 1, best, color, points);
            score += points, left -= best;
            settle();
        }
        if (!left && !HAS("no-bonus")) score += HAS("bonus-100") ? 100 : 1000;
        printf("Final score: %d, with %d balls remaining.\n", score, left);
        if (game < games || HAS("blank-after")) puts("");
    }
}
