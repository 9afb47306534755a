// A contestant's UVa 339 program, on one global array that is counted from 1.
#include "mistakes.h"

int m, n, a[64][64], seen[64][64], stamp, removed, EMPTY = -1;

bool inside(int r, int c) {
    return r >= 1 && c >= 1 && (HAS("stale-border") ? r < 60 && c < 60 : r <= m && c <= n);
}

int fill(int r, int c, int color, bool erase) {
    if (!inside(r, c) || a[r][c] != color || seen[r][c] == stamp) return 0;
    seen[r][c] = stamp;
    if (erase) a[r][c] = EMPTY;
    int size = 1 + fill(r + 1, c, color, erase) + fill(r, c + 1, color, erase);
    if (!HAS("never-down")) size += fill(r - 1, c, color, erase);
    return size + fill(r, c - 1, color, erase);
}

void settle() {
    for (int c = 1; c <= n && !HAS("no-fall"); c++)
        for (int pass = 0; pass < (HAS("one-pass-fall") ? 1 : m); pass++)
            for (int r = 1; r < m; r++)
                if (a[r][c] == EMPTY) a[r][c] = a[r + 1][c], a[r + 1][c] = EMPTY;
    for (int c = 1; c < n; c++)
        for (int tries = HAS("shift-once") ? 1 : HAS("shift-twice") ? 2 : n; tries--;) {
            bool is_empty = true;
            for (int r = 1; r <= m; r++) is_empty &= a[r][c] == EMPTY;
            for (int k = c; is_empty && k <= n; k++)
                for (int r = 1; r <= m; r++) a[r][k] = k < n ? a[r][k + 1] : EMPTY;
        }
}

bool won() {
    if (HAS("count-kept")) return removed == m * n;
    for (int r = 1; r <= m; r++)
        for (int c = 1; c <= n; c++)
            if (a[r][c] != EMPTY) return false;
    return true;
}

int main(int argc, char **argv) {
    choose(argc, argv);
    if (HAS("zero-marks-empty")) EMPTY = 0;
    memset(a, EMPTY, sizeof a);
    for (int game = 1, r, c; scanf("%d %d", &m, &n) == 2 && m && n && m < 60 && n < 60; game++) {
        for (r = 1; r <= m; r++)
            for (c = 1; c <= n; c++)
                if (scanf("%d", &a[HAS("top-first") ? m + 1 - r : r][c]) != 1) return 0;
        while (scanf("%d %d", &r, &c) == 2 && (HAS("and-for-or") ? r && c : r || c)) {
            if (HAS("break-if-won") && won()) break;
            if (inside(r, c) && a[r][c] != EMPTY) {
                stamp++;
                if (fill(r, c, a[r][c], false) < (HAS("lone") ? 1 : 2)) continue;
                stamp++;
                removed += fill(r, c, a[r][c], true);
                if (!HAS("settle-always")) settle();
            }
            if (HAS("settle-always")) settle();
            if (HAS("break-at-win") && won()) break;
        }
        if (game > 1 && !HAS("no-blank") && !HAS("blank-after")) puts("");
        if (game > 1 && HAS("two-blanks")) puts("");
        printf(HAS("colon") ? "Grid %d:\n" : "Grid %d.\n", game);
        if (won() && !HAS("never-won")) puts(HAS("no-indent") ? "Game Won" : "    Game Won");
        else
            for (int k = m; k >= 1; k--) {
                r = HAS("print-bottom-first") ? m + 1 - k : k;
                printf(HAS("no-indent") ? "" : "    ");
                for (c = 1; c <= n; c++) {
                    if (c > 1 && !HAS("no-spaces")) putchar(' ');
                    putchar(a[r][c] == EMPTY ? ' ' : '0' + a[r][c]);
                }
                puts(HAS("trailing-space") ? " " : "");
            }
        if (HAS("blank-after")) puts("");
    }
}
