package dev.spanmint.sdk;

import dev.spanmint.sdk.internal.PrivateFile;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private file that grows by whole lines. */
final class LineFile implements Closeable {
  /** Not a channel, which one interrupted thread would close for all. */
  private final OutputStream out;

  private boolean insideLine;

  private LineFile(OutputStream out, boolean insideLine) {
    this.out = out;
    this.insideLine = insideLine;
  }

  static LineFile open(Path path) throws IOException {
    PrivateFile.createIfAbsent(path);
    boolean insideLine = endsInsideLine(path);
    return new LineFile(new FileOutputStream(path.toFile(), /* append= */ true), insideLine);
  }

  /** Says why a file failed, where the exception's message would be only a path. */
  static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException denied) {
      return "no permission for " + denied.getFile();
    } else if (failure instanceof FileAlreadyExistsException existing) {
      return existing.getFile() + " is not a folder";
    }
    return String.valueOf(failure.getMessage());
  }

  /** Writes a line that ends in a line feed, after ending any that was cut short. */
  synchronized void append(byte[] line) throws IOException {
    if (insideLine) {
      out.write('\n');
    }
    // Stays set if the disk fills halfway.
    insideLine = true;
    out.write(line);
    insideLine = false;
  }

  @Override
  public synchronized void close() throws IOException {
    out.close();
  }

  private static boolean endsInsideLine(Path path) throws IOException {
    if (!Files.isRegularFile(path) || Files.size(path) == 0) {
      return false;
    }
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      file.seek(file.length() - 1);
      return file.read() != '\n';
    }
  }
}
