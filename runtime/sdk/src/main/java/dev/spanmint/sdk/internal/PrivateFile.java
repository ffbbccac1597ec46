package dev.spanmint.sdk.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Makes the files that may hold captured content. */
public final class PrivateFile {
  private PrivateFile() {}

  /** Creates the file's folders, and where there are POSIX permissions, a file for its owner. */
  public static void createIfAbsent(Path path) throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(path)) {
      throw new IOException("it is a folder");
    }
    // Java 17 refuses to "create" a folder that is a symbolic link.
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    if (!Files.exists(path)
        && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.newByteChannel(
              path,
              Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
          .close();
    }
  }
}
