document.querySelectorAll(".player").forEach(function (player) {
  const { delay, frames, pictures } = JSON.parse(player.querySelector("script").textContent);
  const [back, play, step] = player.querySelectorAll("button");
  const slider = player.querySelector("input");
  const last = frames.length - 1;
  let timer = null;

  function show(frame) {
    slider.value = frame;
    const [picture, status] = frames[slider.valueAsNumber];
    player.querySelector(".cells").innerHTML = pictures[picture];
    player.querySelector("svg > title").textContent = status;
    player.querySelector(".status").textContent = status;
    slider.setAttribute("aria-valuetext", status);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  function toggle() {
    if (timer !== null) return pause();
    if (slider.valueAsNumber === last) show(0);
    play.textContent = "Pause";
    timer = setInterval(function () {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last) pause();
    }, delay);
  }

  function move(frames) {
    pause();
    show(slider.valueAsNumber + frames);
  }

  play.onclick = toggle;
  back.onclick = () => move(-1);
  step.onclick = () => move(1);
  slider.oninput = () => move(0);
  slider.onkeydown = function (event) {
    if (event.key !== " ") return;
    event.preventDefault();
    toggle();
  };
  player.querySelector(".controls").hidden = false;
  show(0);
});
