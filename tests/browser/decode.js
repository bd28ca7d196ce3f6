// For each file in the query, reports its frames, its seconds, and its worst PSNR against FILE.rgba.
const width = 160;
const height = 96;
const frameBytes = width * height * 4;

const load = async (name) => (await fetch(name)).arrayBuffer();
const once = (target, event) => new Promise((resolve, reject) => {
  target.addEventListener(event, resolve, { once: true });
  target.addEventListener("error", reject, { once: true });
});

function psnr(picture, exact) {
  const context = new OffscreenCanvas(width, height).getContext("2d");
  let squares = 0;
  for (const grey of [0, 255]) {
    context.fillStyle = `rgb(${grey} ${grey} ${grey})`;
    context.fillRect(0, 0, width, height);
    context.drawImage(picture, 0, 0);
    context.getImageData(0, 0, width, height).data.forEach((level, i) => {
      const alpha = exact[i | 3] / 255;
      if (i % 4 < 3) squares += (level - exact[i] * alpha - grey * (1 - alpha)) ** 2;
    });
  }
  return Math.min(10 * Math.log10((255 * 255 * 6 * width * height) / squares), 99);
}

async function playImage(name, compare) {
  const type = `image/${name.split(".")[1].replace("apng", "png")}`;
  const decoder = new ImageDecoder({ data: await load(name), type });
  await decoder.tracks.ready;
  await decoder.completed;
  const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
  if (repetitionCount !== Infinity) throw new Error(`${name} does not loop`);
  let seconds = 0;
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    compare(image);
    seconds += image.duration / 1e6;
    image.close();
  }
  return seconds;
}

// A seek may end a moment before its picture is there.
async function frameAt(video, seconds) {
  for (;;) {
    try {
      const frame = new VideoFrame(video);
      if (Math.abs(frame.timestamp / 1e6 - seconds) < 0.005) return frame;
      frame.close();
    } catch (error) {
      if (error.name !== "InvalidStateError") throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

async function playVideo(name, compare) {
  const video = document.createElement("video");
  video.src = name;
  await once(video, "loadeddata");
  for (let time = 0.5 / 30; time < video.duration; time += 1 / 30) {
    video.currentTime = time;
    await once(video, "seeked");
    const frame = await frameAt(video, time - 0.5 / 30);
    compare(frame);
    frame.close();
  }
  return video.duration;
}

async function main() {
  for (const name of location.search.slice(1).split(",")) {
    const exact = await load(`${name}.rgba`);
    const scores = [];
    const compare = (picture) =>
      scores.push(psnr(picture, new Uint8Array(exact, scores.length * frameBytes, frameBytes)));
    const seconds = await (name.endsWith("webm") ? playVideo : playImage)(name, compare);
    console.log(`report ${name} ${scores.length} ${seconds} ${Math.min(...scores)}`);
  }
}

main()
  .catch((error) => console.log(`report ${error}`))
  .finally(() => console.log("report end"));
