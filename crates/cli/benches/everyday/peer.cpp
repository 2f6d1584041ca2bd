// A contestant's program for each game of races.tsv. `peer GAME` prints that row's answer.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

long cards(int n) {
    vector<long> card(n);
    for (long i = 0; i < n; i++) card[i] = (i * i * 31 + i * 17) % 201 - 100;
    vector<vector<long>> lead(n + 1, vector<long>(n + 1));
    for (int first = n - 1; first >= 0; first--)
        for (int end = first + 1; end <= n; end++) {
            long best = max(card[first] - lead[first + 1][end], card[end - 1] - lead[first][end - 1]);
            if (first + 1 < end)
                best = max({best, card[first] + card[first + 1] - lead[first + 2][end],
                            card[end - 1] + card[end - 2] - lead[first][end - 2]});
            lead[first][end] = best;
        }
    return lead[0][n];
}

// Retrograde analysis. A state is the king's cell, the wazir's cell and the mover.
int king_and_wazir(int side) {
    int cells = side * side;
    vector<array<vector<int>, 2>> steps(cells);
    for (int cell = 0; cell < cells; cell++)
        for (int dx = -1; dx <= 1; dx++)
            for (int dy = -1; dy <= 1; dy++) {
                int x = cell / side + dx, y = cell % side + dy;
                if ((!dx && !dy) || min(x, y) < 0 || max(x, y) >= side) continue;
                steps[cell][0].push_back(x * side + y);
                if (!dx || !dy) steps[cell][1].push_back(x * side + y);
            }
    vector<int> length(2 * cells * cells, -1), refuted(length.size()), done;
    for (int cell = 0; cell < cells; cell++)
        for (int mover : {0, 1}) {
            done.push_back(2 * cell * (cells + 1) + mover);
            length[done.back()] = 0;
        }
    for (size_t next = 0; next < done.size(); next++) {
        int state = done[next], mover = !(state & 1), king = state / 2 / cells, wazir = state / 2 % cells;
        for (int cell : steps[mover ? wazir : king][mover]) {
            int before = 2 * (mover ? king * cells + cell : cell * cells + wazir) + mover;
            if (length[before] >= 0) continue;
            if (length[state] % 2 && ++refuted[before] < (int)steps[cell][mover].size()) continue;
            length[before] = length[state] + 1;
            done.push_back(before);
        }
    }
    return length[2 * (cells - 1)];
}

int strips(int rows, int columns) {
    vector<vector<int>> value(rows + 1, vector<int>(columns + 1));
    vector<int> met(1 << 13);
    for (int r = 1, round = 1; r <= rows; r++)
        for (int c = 1; c <= columns; c++, round++) {
            for (int k = 0; k + 2 <= r; k++) met[value[k][c] ^ value[r - 2 - k][c]] = round;
            for (int k = 0; k + 2 <= c; k++) met[value[r][k] ^ value[r][c - 2 - k]] = round;
            while (met[value[r][c]] == round) value[r][c]++;
        }
    return value[rows][columns];
}

bool pins(const string &row) {
    static unordered_map<string, bool> known;
    if (auto found = known.find(row); found != known.end()) return found->second;
    bool wins = row.find('I') == string::npos;
    for (size_t i = 0; i < row.size() && !wins; i++) {
        string next = row;
        for (size_t j = i; j < i + 2 && next[j] == 'I' && !wins; j++) next[j] = '.', wins = !pins(next);
    }
    return known[row] = wins;
}

const int LAST = 27;
uint64_t divisors_of[LAST + 1];
bool divisors(uint64_t numbers) {
    static unordered_map<uint64_t, bool> known;
    if (auto found = known.find(numbers); found != known.end()) return found->second;
    bool wins = false;
    for (int n = 2; n <= LAST && !wins; n++) wins = (numbers >> n & 1) && !divisors(numbers & ~divisors_of[n]);
    return known[numbers] = wins;
}

bool partitions(const vector<int> &piles) {
    static map<vector<int>, bool> known;
    if (auto found = known.find(piles); found != known.end()) return found->second;
    bool wins = piles.back() < 3;
    for (size_t i = 0; i < piles.size(); i++)
        for (int part = 1; 2 * part < piles[i] && !wins; part++) {
            vector<int> next = piles;
            next[i] -= part;
            next.push_back(part);
            sort(next.begin(), next.end());
            wins = !partitions(next);
        }
    return known[piles] = wins;
}

// Two losses never share two piles, or both differences between their piles.
int sorted_rays(int most) {
    vector<vector<char>> piles(most + 1, vector<char>(most + 1)), gaps = piles;
    int losses = 0;
    for (int a = 0; a <= most; a++)
        for (int b = a; b <= most; b++)
            for (int c = b; c <= most; c++)
                if (!piles[a][b] && !piles[a][c] && !piles[b][c] && !gaps[b - a][c - b]) {
                    piles[a][b] = piles[a][c] = piles[b][c] = gaps[b - a][c - b] = true;
                    losses++;
                }
    return losses;
}

bool dominoes(const vector<string> &board) {
    static map<vector<string>, bool> known;
    if (auto found = known.find(board); found != known.end()) return found->second;
    bool wins = false;
    for (size_t r = 0; r < board.size(); r++)
        for (size_t c = 0; c < board[r].size(); c++)
            for (size_t down : {0, 1}) {
                if (wins || board[r][c] != '.' || r + down == board.size() || board[r + down][c + !down] != '.') continue;
                vector<string> next = board;
                next[r][c] = next[r + down][c + !down] = '#';
                wins = !dominoes(next);
            }
    return known[board] = wins;
}

int main(int, char **arguments) {
    string game = arguments[1];
    auto winner = [](bool wins) { return wins ? "first" : "second"; };
    for (int n = 2; n <= LAST; n++)
        for (int d = 2; d <= n; d++) divisors_of[n] |= uint64_t(n % d == 0) << d;
    if (game == "cards") cout << cards(4000);
    if (game == "king_and_wazir") cout << king_and_wazir(32);
    if (game == "strips") cout << strips(600, 599);
    if (game == "pins") cout << winner(pins(string(17, 'I')));
    if (game == "divisors") cout << winner(divisors((uint64_t(1) << (LAST + 1)) - 4));
    if (game == "partitions") cout << winner(partitions({48}));
    if (game == "sorted_rays") cout << sorted_rays(300);
    if (game == "dominoes") cout << winner(dominoes(vector<string>(4, "......")));
    cout << '\n';
}
