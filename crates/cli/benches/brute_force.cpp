// What a contestant would write for the games in games/: `brute_force GAME N`.
// It counts the losing positions up to N, or says who wins Chomp on an N by N bar.
#include <bits/stdc++.h>
using namespace std;

long wythoff(long top) {
    long side = top + 1, losing = 0;
    vector<char> lost(side * side);
    for (long a = 0; a < side; a++)
        for (long b = 0; b < side; b++) {
            char *here = &lost[a * side + b], found = 0;
            for (long k = 1; !found && k <= a; k++) found = here[-k * side];
            for (long k = 1; !found && k <= b; k++) found = here[-k];
            for (long k = 1; !found && k <= min(a, b); k++) found = here[-k * (side + 1)];
            losing += *here = !found;
        }
    return losing;
}

long three_piles(long top) {
    long side = top + 1, losing = 0;
    vector<char> lost(side * side * side);
    for (long cell = 0; cell < (long)lost.size(); cell++) {
        long pile[3] = {cell / side / side, cell / side % side, cell % side};
        long stride[3] = {side * side, side, 1};
        char found = 0;
        for (int chosen = 1; !found && chosen < 8; chosen++) {
            long most = top, step = 0;
            for (int i = 0; i < 3; i++)
                if (chosen >> i & 1) most = min(most, pile[i]), step += stride[i];
            for (long k = 1; !found && k <= most; k++) found = lost[cell - k * step];
        }
        losing += lost[cell] = !found;
    }
    return losing;
}

long squares(int top) {
    long losing = 0;
    vector<char> lost(top + 1);
    for (int n = 0; n <= top; n++) {
        int root = 1;
        while (root * root <= n && !lost[n - root * root]) root++;
        losing += lost[n] = root * root > n;
    }
    return losing;
}

long unequal_split(int top) {
    long losing = 0;
    vector<int> value(top + 1), reached_from(1 << 12, -1);
    for (int n = 0; n <= top; n++) {
        for (int small = 1; 2 * small < n; small++) reached_from[value[small] ^ value[n - small]] = n;
        int mex = 0;
        while (reached_from[mex] == n) mex++;
        losing += !(value[n] = mex);
    }
    return losing;
}

map<vector<int>, bool> chomp_wins;

bool chomp(const vector<int> &rows) {
    if (chomp_wins.count(rows)) return chomp_wins[rows];
    bool wins = false;
    for (size_t row = 0; !wins && row < rows.size(); row++)
        for (int column = !row; !wins && column < rows[row]; column++) {
            vector<int> rest = rows;
            for (size_t above = row; above < rest.size(); above++) rest[above] = min(rest[above], column);
            wins = !chomp(rest);
        }
    return chomp_wins[rows] = wins;
}

int main(int, char **arguments) {
    string game = arguments[1];
    int size = stoi(arguments[2]);
    if (game == "chomp") cout << (chomp(vector<int>(size, size)) ? "first" : "second");
    if (game == "wythoff") cout << wythoff(size);
    if (game == "three_piles") cout << three_piles(size);
    if (game == "squares") cout << squares(size);
    if (game == "unequal_split") cout << unequal_split(size);
    cout << endl;
}
