typedef long long ll;

class Solution {
public:
    ll weigh(vector<vector<int>>& a, int x, int y, int sx, int sy) {
        if (x < 0 || y < 0 || x >= a.size() || y >= a[0].size() || a[x][y] == 0) return 0;
        a[x][y] = 0;
        ll h = 1000003 + (x - sx) * 1009 + (y - sy) * 31;
        h += weigh(a, x - 1, y, sx, sy);
        h += weigh(a, x + 1, y, sx, sy);
        h += weigh(a, x, y - 1, sx, sy);
        h += weigh(a, x, y + 1, sx, sy);
        return h;
    }

    int numDistinctIslands(vector<vector<int>>& a) {
        unordered_set<ll> hashes;
        for (int i = 0; i < a.size(); i++)
            for (int j = 0; j < a[0].size(); j++)
                if (a[i][j]) hashes.insert(weigh(a, i, j, i, j));
        return hashes.size();
    }
};
