// Count the distinct island shapes in a grid of
// 1 (land) and 0 (water), at most 50 by 50.
// An island is land joined along edges. Two have
// the same shape if one slides onto the other,
// with no turning and no mirroring.
//
// Test it in the game, or: islands test FILE
#include <set>
#include <vector>
using namespace std;

class Solution {
public:
    int numDistinctIslands(vector<vector<int>>& grid) {
        // 1. Scan for land not seen yet.
        // 2. Flood fill that island.
        // 3. Make a key for its shape.
        // 4. Count the different keys.
        return 0;
    }
};
