// A contestant's NOIP Mayan program, on one global array.
#include "mistakes.h"

int n, a[8][10], line[9][3], made;

void swap(int &p, int &q) { int t = p; p = q; q = t; }

void drop(int x) {
    int k = 0;
    for (int y = 0; y < (HAS("fall-six-rows") ? 6 : 7); y++)
        if (a[x][y]) swap(a[x][y], a[x][k++]);
}

bool drop_one_row() {
    bool moved = false;
    for (int x = 0; x < 5; x++)
        for (int y = 1; y < 7; y++)
            if (a[x][y] && !a[x][y - 1]) swap(a[x][y], a[x][y - 1]), moved = true;
    return moved;
}

void fall() {
    if (HAS("one-pass-fall")) drop_one_row();
    else for (int x = 0; x < (HAS("fall-four-columns") ? 4 : 5); x++) drop(x);
}

bool clear() {
    int mark[8][10] = {}, any = 0;
    int width = HAS("runs-four-columns") ? 4 : 5, height = HAS("runs-six-rows") ? 6 : 7;
    for (int x = 0; x < width; x++)
        for (int y = 0; y < height; y++)
            for (int up = 0; up < 2; up++) {
                int c = a[x][y], dx = !up, dy = up, k = 1;
                if (!c || (HAS("no-vertical") && up) || (HAS("marked-skipped") && mark[x][y])) continue;
                if (HAS("color-ten") && c > 9) continue;
                while (x + k * dx < width && y + k * dy < height && a[x + k * dx][y + k * dy] == c) k++;
                bool first = x < dx || y < dy || a[x - dx][y - dy] != c;
                if (k < (HAS("runs-of-two") ? 2 : 3)) continue;
                if (HAS("exactly-three") && (k > 3 || !first)) continue;
                if (HAS("first-three") && !first) continue;
                if (HAS("first-three") || HAS("erase-triples")) k = 3;
                any = 1;
                bool at_once = HAS("erase-at-once") || HAS("erase-triples") || HAS("first-run-only");
                while (k--) (at_once ? a : mark)[x + k * dx][y + k * dy] = !at_once;
                if (HAS("first-run-only")) return true;
                if (HAS("else-if")) break;
            }
    if (HAS("diagonal-runs"))
        for (int x = 0; x < 3; x++)
            for (int y = 0; y < 5; y++)
                if (a[x][y] && a[x][y] == a[x + 1][y + 1] && a[x][y] == a[x + 2][y + 2])
                    any = mark[x][y] = mark[x + 1][y + 1] = mark[x + 2][y + 2] = 1;
    for (int x = 0; x < 5; x++)
        for (int y = 0; y < 7; y++)
            if (mark[x][y]) a[x][y] = 0;
    return any;
}

void settle(int from, int to) {
    if (HAS("clear-while-falling")) {
        while (clear() | drop_one_row()) {}
        return;
    }
    if (HAS("clear-after-each-drop")) {
        for (bool moved = true; moved;) {
            moved = clear();
            for (int k = 0; k < 30 && !moved; k++)
                if (int *at = &a[k / 6][k % 6]; !at[0] && at[1]) swap(at[0], at[1]), moved = true;
        }
        return;
    }
    if (HAS("clear-in-first-fall"))
        while (drop_one_row()) clear();
    if (HAS("clear-before-fall")) clear();
    if (HAS("drop-target-only")) drop(to);
    else if (HAS("drop-source-only")) drop(from);
    else if (!HAS("no-first-fall")) fall();
    if (HAS("fall-outside-loop")) {
        while (clear()) {}
        fall();
        return;
    }
    while (clear()) {
        fall();
        if (HAS("clear-once")) break;
    }
    if (HAS("columns-close"))
        for (int x = 3; x >= 0; x--)
            for (int k = x; k < 4 && !a[k][0]; k++)
                for (int y = 0; y < 7; y++) swap(a[k][y], a[k + 1][y]);
}

bool empty() {
    for (int x = 0; x < (HAS("check-four-columns") ? 4 : 5); x++)
        if (a[x][0]) return false;
    return true;
}

bool dfs(int step) {
    made = step;
    if (HAS("stop-when-empty") && empty()) return true;
    if (step == n) return empty();
    int count[11] = {}, saved[8][10];
    for (int x = 0; x < 5; x++)
        for (int y = 0; y < 7; y++) count[a[x][y]]++;
    for (int c = 1; c <= 10; c++)
        if (count[c] && (HAS("prune-thirds") ? count[c] % 3 : count[c] < 3)) return false;
    memcpy(saved, a, sizeof a);
    for (int i = 0; i < (HAS("move-four-columns") ? 4 : 5); i++)
        for (int y = 0; y < (HAS("move-six-rows") ? 6 : 7); y++) {
            int x = HAS("from-the-right") ? 4 - i : i;
            if (!a[x][y]) break;
            for (int side = 0; side < 2; side++) {
                int g = side == HAS("left-first") ? 1 : -1;
                if (x + g < 0 || x + g > 4 || (g < 0 && HAS("right-only"))) continue;
                if (g < 0 && a[x - 1][y] && !HAS("unpruned")) continue;
                if (HAS("skip-equal") && a[x][y] == a[x + g][y]) continue;
                if (HAS("swaps-only") && !a[x + g][y]) continue;
                swap(a[x][y], a[x + g][y]);
                settle(x, x + g);
                line[step][0] = x, line[step][1] = y, line[step][2] = g;
                if (dfs(step + 1)) return true;
                if (HAS("swap-back")) swap(a[x][y], a[x + g][y]);
                else memcpy(a, saved, sizeof a);
            }
        }
    return false;
}

int main(int argc, char **argv) {
    choose(argc, argv);
    if (HAS("freopen") && !(freopen("mayan.in", "r", stdin) && freopen("mayan.out", "w", stdout))) return 1;
    if (scanf("%d", &n) != 1) return 1;
    for (int x = 0; x < 5; x++)
        for (int y = 0; y < (HAS("read-seven") ? 7 : 8) && scanf("%d", &a[x][y]) && a[x][y]; y++) {}
    if (HAS("settle-start")) settle(0, 0);
    if (HAS("always-minus-one") || !dfs(0)) return puts("-1") < 0;
    for (int k = 0; k < (HAS("pad") ? n : made); k++)
        printf("%d %d %d\n", line[k][0] + HAS("from-one"), line[k][1] + HAS("from-one"), line[k][2]);
}
