package dev.spanmint.processor.check;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Measures how alike two names are. */
final class Spelling {
  /** No key is this long, so the rest of a longer text cannot bring it nearer to one. */
  private static final int LONGEST_COMPARED = 200;

  private Spelling() {}

  /** The name's letters and digits in lower case: what is left whatever its case and separators. */
  static String letters(String name) {
    StringBuilder letters = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isLetterOrDigit(c)) {
        letters.append(Character.toLowerCase(c));
      }
    }
    return letters.toString();
  }

  /** Whether at most {@code slips} slips turn one text into the other. */
  static boolean within(int slips, String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    if (Math.max(a.length(), b.length()) - shorter > slips) {
      return false;
    }
    int same = 0;
    while (same < shorter && a.charAt(same) == b.charAt(same)) {
      same++;
    }
    if (same == shorter || slips == 0) {
      return same == shorter;
    }
    return within(slips - 1, a.substring(same + 1), b.substring(same + 1))
        || within(slips - 1, a.substring(same + 1), b.substring(same))
        || within(slips - 1, a.substring(same), b.substring(same + 1))
        || (same + 1 < shorter
            && swapped(a, same + 1, b, same + 1)
            && within(slips - 1, a.substring(same + 2), b.substring(same + 2)));
  }

  /** The candidates whose letters are the fewest slips away from those of {@code name}. */
  static List<String> nearest(String name, Collection<String> candidates) {
    String letters = letters(name.substring(0, Math.min(name.length(), LONGEST_COMPARED)));
    List<String> nearest = new ArrayList<>();
    int least = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      int distance = distance(letters, letters(candidate));
      if (distance < least) {
        least = distance;
        nearest.clear();
      }
      if (distance == least) {
        nearest.add(candidate);
      }
    }
    return nearest;
  }

  /** The number of slips: a character added, dropped, changed, or swapped with its neighbour. */
  static int distance(String a, String b) {
    int[][] slips = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          slips[i][j] = i + j;
          continue;
        }
        int changed = slips[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        slips[i][j] = Math.min(changed, Math.min(slips[i - 1][j], slips[i][j - 1]) + 1);
        if (i > 1 && j > 1 && swapped(a, i - 1, b, j - 1)) {
          slips[i][j] = Math.min(slips[i][j], slips[i - 2][j - 2] + 1);
        }
      }
    }
    return slips[a.length()][b.length()];
  }

  /** Whether the two words are made of the same characters, however ordered or repeated. */
  static boolean sameCharacters(String a, String b) {
    return a.chars().allMatch(c -> b.indexOf(c) >= 0) && b.chars().allMatch(c -> a.indexOf(c) >= 0);
  }

  private static boolean swapped(String a, int i, String b, int j) {
    return a.charAt(i) == b.charAt(j - 1) && a.charAt(i - 1) == b.charAt(j);
  }
}
