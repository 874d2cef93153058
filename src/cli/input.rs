//! A file of replies, read in blocks of whole lines and worked through on all cores.

use super::Result;
use super::output::progress_bar;
use super::record::{Form, Reply};
use crate::text::inert;
use indicatif::ProgressBar;
use pariter::IteratorExt;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::{iter, thread};

/// Small enough to stay in a core's cache, and large enough that handing it over costs little.
const BLOCK_BYTES: usize = 128 << 10;

/// What is said of a line may be far longer than the line, so their number is bounded too.
const BLOCK_LINES: usize = 1024;

/// A larger block holds a long line, whose value may take many times its bytes. It is worked alone.
const MOST_SHARED_BYTES: usize = 4 * BLOCK_BYTES;

/// The longest line, or reply. It bounds the memory in use.
const MOST_BYTES: usize = 16 << 20;

pub(super) struct Input {
    /// As messages show it.
    pub name: String,
    reader: BufReader<Box<dyn Read>>,
    form: Form,
    next_line: u64,
    progress: ProgressBar,
}

pub(super) struct Block {
    bytes: Vec<u8>,
    first_line: u64,
    form: Form,
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path, form: Form) -> Result<Self> {
        let (name, length, reader): (_, _, Box<dyn Read>) = if path == Path::new("-") {
            ("<stdin>".into(), None, Box::new(io::stdin()))
        } else {
            let file = fs_err::File::open(path)?;
            let length = Some(file.metadata()?.len()).filter(|&length| length > 0);
            (inert(&path.to_string_lossy()).into_owned(), length, Box::new(file))
        };
        let template = match length {
            Some(_) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
            None => "{spinner} {bytes}, {bytes_per_sec}",
        };
        let progress = progress_bar(length, template);
        Ok(Input {
            name,
            reader: BufReader::with_capacity(BLOCK_BYTES, reader),
            form,
            next_line: 1,
            progress,
        })
    }

    /// Runs `work` on each block, on all cores, and hands the results to `collect` in order.
    pub fn work_through<T: Send>(
        mut self,
        work: impl Fn(&Block) -> T + Sync,
        mut collect: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let progress = self.progress.clone();
        let mut blocks = iter::from_fn(|| self.next_block().transpose()).peekable();
        let work = |block: io::Result<Block>| block.map(|block| work(&block));
        let mut collect = |done: io::Result<T>| progress.suspend(|| collect(done?));
        let has_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        let is_shared = |block: &io::Result<Block>| {
            has_cores && block.as_ref().is_ok_and(|it| it.bytes.len() <= MOST_SHARED_BYTES)
        };
        while let Some(block) = blocks.next() {
            if is_shared(&block) {
                let run = iter::once(block).chain(iter::from_fn(|| blocks.next_if(is_shared)));
                thread::scope(|scope| {
                    run.parallel_map_scoped(scope, work).try_for_each(&mut collect)
                })?;
            } else {
                collect(work(block))?;
            }
        }
        Ok(())
    }

    fn next_block(&mut self) -> io::Result<Option<Block>> {
        let limit = MOST_BYTES as u64 + 1;
        let is_whole = self.form == Form::Whole;
        if is_whole && self.next_line > 1 {
            return Ok(None);
        }
        let (mut bytes, mut skipped) = (Vec::with_capacity(2 * BLOCK_BYTES), 0);
        if is_whole {
            (&mut self.reader).take(limit).read_to_end(&mut bytes)?;
        } else {
            let ready = self.reader.fill_buf()?;
            let end = memchr::memchr_iter(b'\n', ready).nth(BLOCK_LINES - 1);
            bytes.extend(&ready[..end.unwrap_or(ready.len())]);
            self.reader.consume(bytes.len());
            let read = (&mut self.reader).take(limit).read_until(b'\n', &mut bytes)?;
            // Enough of the line is kept to show that it is too long.
            if read > MOST_BYTES && !bytes.ends_with(b"\n") {
                skipped = self.reader.skip_until(b'\n')?;
                bytes.push(b'\n');
            }
        }
        self.progress.inc((bytes.len() + skipped) as u64);
        let first_line = self.next_line;
        self.next_line +=
            if is_whole { 1 } else { memchr::memchr_iter(b'\n', &bytes).count() as u64 };
        Ok((is_whole || !bytes.is_empty()).then_some(Block { bytes, first_line, form: self.form }))
    }
}

impl Block {
    /// Each line that is not blank, by its number: its reply, or why it has none.
    pub fn replies(&self) -> impl Iterator<Item = (u64, std::result::Result<Reply<'_>, String>)> {
        let breaks = if self.form == Form::Whole { &[] } else { &self.bytes[..] };
        let ends = memchr::memchr_iter(b'\n', breaks).chain([self.bytes.len()]);
        // Checking a block at once is faster than checking each of its lines.
        let text = str::from_utf8(&self.bytes).ok();
        let mut start = 0;
        ends.zip(self.first_line..).filter_map(move |(end, number)| {
            let line = std::mem::replace(&mut start, end + 1)..end;
            let reply = match text.map_or_else(
                || str::from_utf8(&self.bytes[line.clone()]),
                |all| Ok(&all[line.clone()]),
            ) {
                _ if line.len() > MOST_BYTES => {
                    Err(format!("it is longer than {} MiB", MOST_BYTES >> 20))
                }
                Ok(line) => self.form.read(line)?,
                Err(_) => Err("it is not UTF-8".into()),
            };
            Some((number, reply))
        })
    }
}
