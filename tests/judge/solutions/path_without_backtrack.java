import java.util.HashSet;

public class Solution
{
    private StringBuffer route;

    public int numDistinctIslands(int[][] grid)
    {
        HashSet<String> routes = new HashSet<String>();
        for (int row = 0; row < grid.length; row++)
        {
            for (int col = 0; col < grid[0].length; col++)
            {
                route = new StringBuffer();
                travel(grid, row, col, "X");
                if (route.length() > 0) routes.add(route.toString());
            }
        }
        return routes.size();
    }

    private void travel(int[][] grid, int row, int col, String step)
    {
        if (row < 0 || col < 0 || row >= grid.length || col >= grid[0].length || grid[row][col] == 0) return;
        grid[row][col] = 0;
        route.append(step);
        travel(grid, row - 1, col, "U");
        travel(grid, row + 1, col, "D");
        travel(grid, row, col - 1, "L");
        travel(grid, row, col + 1, "R");
    }
}
