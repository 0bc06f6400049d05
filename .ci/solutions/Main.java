import java.io.FileInputStream;
import java.io.IOException;

/** Prints the property `answer`. Requires the property `ONLINE_JUDGE` and a large stack. */
public class Main {
  public static void main(String[] arguments) throws IOException {
    if (System.getProperty("ONLINE_JUDGE") == null) {
      System.setIn(new FileInputStream("input.txt"));
    }
    recurse(1_000_000);
    System.out.println(System.getProperty("answer"));
  }

  static int recurse(int depth) {
    return depth == 0 ? 0 : recurse(depth - 1) + 1;
  }
}
