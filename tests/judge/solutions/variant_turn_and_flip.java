import java.util.*;

public class DistinctIslandsII {
    public int numDistinctIslands2(int[][] grid) {
        Set<String> shapes = new HashSet<>();
        for (int i = 0; i < grid.length; i++) {
            for (int j = 0; j < grid[0].length; j++) {
                List<int[]> cells = new ArrayList<>();
                dfs(grid, i, j, cells);
                if (!cells.isEmpty()) shapes.add(smallest(cells));
            }
        }
        return shapes.size();
    }

    private void dfs(int[][] grid, int i, int j, List<int[]> cells) {
        if (i < 0 || j < 0 || i >= grid.length || j >= grid[0].length || grid[i][j] == 0) return;
        grid[i][j] = 0;
        cells.add(new int[] {i, j});
        dfs(grid, i, j + 1, cells);
        dfs(grid, i, j - 1, cells);
        dfs(grid, i + 1, j, cells);
        dfs(grid, i - 1, j, cells);
    }

    private String smallest(List<int[]> cells) {
        TreeSet<String> forms = new TreeSet<>();
        for (int k = 0; k < 8; k++) {
            if (k == 4) cells.replaceAll(p -> new int[] {p[0], -p[1]});
            cells.replaceAll(p -> new int[] {p[1], -p[0]});
            cells.sort((a, b) -> a[0] != b[0] ? a[0] - b[0] : a[1] - b[1]);
            StringBuilder sb = new StringBuilder();
            int[] first = cells.get(0);
            for (int[] p : cells) sb.append(p[0] - first[0]).append(',').append(p[1] - first[1]).append(';');
            forms.add(sb.toString());
        }
        return forms.first();
    }
}
