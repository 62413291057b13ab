def getIsland(grid, i, j):
    grid[i][j] = 2  # 2 means I have been here
    cells = [(i, j)]
    if i > 0 and grid[i-1][j] == 1:
        cells += getIsland(grid, i-1, j)
    if i < len(grid)-1 and grid[i+1][j] == 1:
        cells += getIsland(grid, i+1, j)
    if j > 0 and grid[i][j-1] == 1:
        cells += getIsland(grid, i, j-1)
    if j < len(grid[0])-1 and grid[i][j+1] == 1:
        cells += getIsland(grid, i, j+1)
    return cells


def numDistinctIslands(grid):
    shapeCounts = {}
    i = 0
    while i < len(grid):
        j = 0
        while j < len(grid[0]):
            if grid[i][j] == 1:
                island = getIsland(grid, i, j)
                key = ""
                for cell in island:
                    key = key + str(cell[0] - i) + "," + str(cell[1] - j) + " "
                if key in shapeCounts:
                    shapeCounts[key] += 1
                else:
                    shapeCounts[key] = 1
            j += 1
        i += 1
    answer = len(shapeCounts)
    return answer
