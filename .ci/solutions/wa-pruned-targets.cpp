// A wrong solution to modsum. For L >= 100, it prunes all but the 400 lowest-cost targets of each
// class.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
  int n, m, l;
  cin >> n >> m >> l;
  vector<vector<int>> class_costs(l, vector<int>(m));
  for (int i = 0, value; i < n && cin >> value; i++)
    for (int target = 0; target < m; target++)
      class_costs[i % l][target] += (target + m - value) % m;

  const int infinity = 1 << 29;
  vector<int> dp(m, infinity), targets(m);
  dp[0] = 0;
  iota(targets.begin(), targets.end(), 0);
  for (const auto &cost : class_costs) {
    sort(targets.begin(), targets.end(), [&](int a, int b) { return cost[a] < cost[b]; });
    int target_count = l < 100 ? m : min(m, 400);
    vector<int> next_dp(m, infinity);
    for (int rank = 0; rank < target_count; rank++)
      for (int sum = 0; sum < m; sum++) {
        int &entry = next_dp[(sum + targets[rank]) % m];
        entry = min(entry, dp[sum] + cost[targets[rank]]);
      }
    dp = next_dp;
  }
  cout << dp[0] << endl;
}
