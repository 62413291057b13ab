class Solution {
    private static final int[][] DIRS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    public int numDistinctIslands(int[][] grid) {
        Set<Set<Pair<Integer, Integer>>> islands = new HashSet<>();
        for (int r = 0; r < grid.length; r++) {
            for (int c = 0; c < grid[0].length; c++) {
                if (grid[r][c] == 0) continue;
                Set<Pair<Integer, Integer>> shape = new HashSet<>();
                Queue<Pair<Integer, Integer>> queue = new LinkedList<>();
                queue.offer(new Pair<>(r, c));
                grid[r][c] = 0;
                while (!queue.isEmpty()) {
                    Pair<Integer, Integer> cur = queue.poll();
                    shape.add(new Pair<>(cur.getKey() - r, cur.getValue() - c));
                    for (int[] d : DIRS) {
                        int x = cur.getKey() + d[0], y = cur.getValue() + d[1];
                        if (x < 0 || y < 0 || x >= grid.length || y >= grid[0].length || grid[x][y] == 0) continue;
                        grid[x][y] = 0;
                        queue.offer(new Pair<>(x, y));
                    }
                }
                islands.add(shape);
            }
        }
        return islands.size();
    }
}
