// First try: sizes only (fails)
class Solution {
    public int numDistinctIslands(int[][] g) {
        Set<Integer> sizes = new HashSet<>();
        for (int i = 0; i < g.length; i++)
            for (int j = 0; j < g[0].length; j++)
                if (g[i][j] == 1) sizes.add(dfs(g, i, j));
        return sizes.size();
    }

    int dfs(int[][] g, int i, int j) {
        if (i < 0 || j < 0 || i >= g.length || j >= g[0].length || g[i][j] == 0) return 0;
        g[i][j] = 0;
        return 1 + dfs(g, i + 1, j) + dfs(g, i - 1, j) + dfs(g, i, j + 1) + dfs(g, i, j - 1);
    }
}

// Second try: this class Solution closes every call with a }
class Solution {
    public int numDistinctIslands(int[][] g) {
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < g.length; i++)
            for (int j = 0; j < g[0].length; j++)
                if (g[i][j] == 1) keys.add(dfs(g, i, j));
        return keys.size();
    }

    String dfs(int[][] g, int i, int j) {
        if (i < 0 || j < 0 || i >= g.length || j >= g[0].length || g[i][j] == 0) return "}";
        g[i][j] = 0;
        return '{' + dfs(g, i + 1, j) + dfs(g, i - 1, j) + dfs(g, i, j + 1) + dfs(g, i, j - 1) + "}";
    }
}
