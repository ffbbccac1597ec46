package dev.spanmint.processor.check;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The simple names that the sources use. They are collected only if someone asks. */
final class UsedNames extends TreeScanner<@Nullable Void, @Nullable Void> {
  private final Queue<CompilationUnitTree> unread = new ArrayDeque<>();
  private final Set<String> names = new HashSet<>();

  void add(CompilationUnitTree unit) {
    unread.add(unit);
  }

  /** Lets go of the trees, which javac frees one by one as it writes their classes. */
  void clear() {
    unread.clear();
  }

  boolean contains(String name) {
    while (!unread.isEmpty()) {
      scan(unread.remove(), null);
    }
    return names.contains(name);
  }

  @Override
  public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
    names.add(identifier.getName().toString());
    return null;
  }

  @Override
  public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
    names.add(select.getIdentifier().toString());
    return super.visitMemberSelect(select, null);
  }
}
