//! The transport, which is the host's to provide: messages over TCP, between processes of this program.

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

const MOST_MESSAGE_BYTES: u32 = 16 << 20;
const PATIENCE: Option<Duration> = Some(Duration::from_secs(60));

pub struct Link(BufReader<TcpStream>);

impl Link {
    fn new(stream: TcpStream) -> Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(PATIENCE)?;
        stream.set_write_timeout(PATIENCE)?;
        Ok(Self(BufReader::new(stream)))
    }

    /// Listens on a port of the system's choosing, which it prints for the process that started this one.
    pub fn to_parent() -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        println!("{}", listener.local_addr()?.port());
        Self::new(listener.accept()?.0)
    }

    pub fn send(&mut self, message: &impl Serialize) -> Result<()> {
        let body = postcard::to_stdvec(message)?;
        let length = u32::try_from(body.len())?.to_le_bytes();
        self.0.get_mut().write_all(&[&length[..], &body].concat()).context("the other side has gone")
    }

    pub fn receive<Message: DeserializeOwned>(&mut self) -> Result<Message> {
        let mut length = [0; 4];
        self.0.read_exact(&mut length).context("the other side has gone")?;
        let length = u32::from_le_bytes(length);
        ensure!(length <= MOST_MESSAGE_BYTES, "a message of {length} bytes is too long");
        let mut body = vec![0; length as usize];
        self.0.read_exact(&mut body)?;
        Ok(postcard::from_bytes(&body)?)
    }
}

/// Another process of this program, and the link to it. It ends by itself when the link closes.
pub struct Process {
    pub link: Link,
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    pub fn start(role: &str) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut child = command.args(["--role", role]).stdout(Stdio::piped()).spawn()?;
        let (mut output, mut port) = (BufReader::new(child.stdout.take().context("no pipe")?), String::new());
        output.read_line(&mut port)?;
        let port: u16 = port.trim().parse().with_context(|| format!("the {role} process did not start"))?;
        Ok(Self { link: Link::new(TcpStream::connect((Ipv4Addr::LOCALHOST, port))?)?, child, output })
    }

    /// Waits for it to end well, and passes on what it printed.
    pub fn finish(mut self) -> Result<()> {
        io::copy(&mut self.output, &mut io::stdout())?;
        let status = self.child.wait()?;
        ensure!(status.success(), "process {} failed with {status}", self.child.id());
        Ok(())
    }
}
