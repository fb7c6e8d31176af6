import type { GitHubProblem } from "../../errors.ts";
import { oneLine, shorten } from "../../ticket/text.ts";

type Wordings = { [Code in GitHubProblem["code"]]: (problem: Extract<GitHubProblem, { code: Code }>) => string };

const answerOf = (status: number, said: string): string => shorten(oneLine(`${status} ${said}`), 200);

// Each names the cause, then the way out.
export const githubProblemsInEnglish: Wordings = {
  submit_not_allowed: ({ kind }) =>
    `The policy does not allow this, so nothing went to GitHub. Add \`submit: [${kind}]\` to policy.yml, and restart Threadcase. ` +
    `\`threadcase export TICKET ${kind}\` prepares it for you to submit yourself.`,
  no_github_repository: ({ repo }) =>
    repo === undefined
      ? "Threadcase cannot tell which repository this is for. Name one with --repo, or with --to owner/name."
      : `The origin of ${repo} is not a repository on GitHub. Add \`github: owner/name\` to its threadcase.yml.`,
  github_refused: ({ target, status, said }) =>
    `GitHub refused to show ${target} (${answerOf(status, said)}). ` +
    (status < 400
      ? "It has moved: put its new name in origin, or under `github` in threadcase.yml."
      : "Check its name, and that the token is current and may read it (see docs/github.md)."),
  github_limited: ({ seconds }) => `GitHub's rate limit is reached. Try again in ${Math.ceil(seconds / 60)} min.`,
  base_moved: ({ ticket }) =>
    `The branch of ${ticket} holds later commits of its base than the control had, and one of them may be the real fix. Nothing went to GitHub. Verify again.`,
  tag_lacks_change: ({ tag }) =>
    `The tag ${tag} does not hold the verified change, so nothing was recorded. Name the version that does. If the tag has been moved, fetch it first.`,
  github_unreachable: () => "GitHub did not answer. Check the connection and GITHUB_API_URL, and try again.",
  secret_in_diff: ({ places }) =>
    `The diff seems to add a secret, so nothing went to GitHub: ${oneLine(places.join(", "))}. Take it out and verify again. ` +
    "If it is no secret, `threadcase export TICKET pr` prepares the commands to push it yourself.",
  agent_at_work: ({ ticket }) => `The agent is still working on ${ticket}. Wait until it is done, or stop it.`,
  already_submitted: ({ ticket, url }) => `This is on GitHub already, and ${ticket} has nothing new for it: ${url}`,
  submit_in_progress: ({ ticket }) => `${ticket} is being submitted right now. Its status will show how that went.`,
  submit_unknown: ({ ticket }) =>
    `It is unknown whether the last submission of ${ticket} reached GitHub, so nothing more goes. Ask for a new preview to settle that.`,
  preview_expired: ({ ticket }) =>
    `This preview of ${ticket} has expired, was already used, or is not yours, so it submitted nothing now. Ask for a new one.`,
  preview_outdated: ({ ticket }) =>
    `The files, the proof or the destination of ${ticket} changed after the preview, so nothing went to GitHub. Ask for a new preview.`,
  no_failing_checks: ({ ticket }) =>
    `No pull request of ${ticket} has a failing check, an open comment or a conflict, so nothing was queued.`,
};

export const githubProblemsInIndonesian: Wordings = {
  submit_not_allowed: ({ kind }) =>
    `Kebijakan tidak mengizinkannya, jadi tidak ada yang dikirim ke GitHub. Tambahkan \`submit: [${kind}]\` di policy.yml, lalu mulai ulang Threadcase.`,
  no_github_repository: ({ repo = "repositori ini" }) =>
    `Origin ${repo} bukan repositori di GitHub. Tambahkan \`github: owner/name\` di threadcase.yml-nya.`,
  github_refused: ({ target, status, said }) =>
    `GitHub menolak menampilkan ${target} (${answerOf(status, said)}). Periksa namanya, dan pastikan tokennya masih berlaku dan boleh membacanya.`,
  github_limited: ({ seconds }) =>
    `Batas permintaan GitHub tercapai. Coba lagi dalam ${Math.ceil(seconds / 60)} menit.`,
  base_moved: ({ ticket }) =>
    `Branch ${ticket} memuat commit base yang lebih baru daripada saat dibuktikan, dan salah satunya bisa jadi perbaikan sebenarnya. Tidak ada yang dikirim ke GitHub. Verifikasi ulang.`,
  tag_lacks_change: ({ tag }) =>
    `Tag ${tag} tidak memuat perubahan yang terverifikasi, jadi tidak ada yang dicatat. Sebutkan versi yang memuatnya. Jika tag-nya dipindahkan, fetch dulu.`,
  github_unreachable: () => "GitHub tidak menjawab. Periksa koneksi dan GITHUB_API_URL, lalu coba lagi.",
  secret_in_diff: ({ places }) =>
    `Diff ini tampaknya menambahkan rahasia, jadi tidak ada yang dikirim ke GitHub: ${oneLine(places.join(", "))}. Hapus, lalu verifikasi ulang. ` +
    "Jika itu bukan rahasia, `threadcase export TICKET pr` menyiapkan perintah untuk push sendiri.",
  agent_at_work: ({ ticket }) => `Agen masih mengerjakan ${ticket}. Tunggu sampai selesai, atau hentikan.`,
  already_submitted: ({ ticket, url }) => `Ini sudah ada di GitHub, dan tidak ada yang baru dari ${ticket}: ${url}`,
  submit_in_progress: ({ ticket }) => `${ticket} sedang diajukan. Hasilnya akan tampil di statusnya.`,
  submit_unknown: ({ ticket }) =>
    `Pengajuan terakhir ${ticket} belum pasti sampai ke GitHub, jadi tidak ada lagi yang dikirim. Minta pratinjau baru untuk memastikannya.`,
  preview_expired: ({ ticket }) =>
    `Pratinjau ${ticket} ini sudah kedaluwarsa, sudah dipakai, atau bukan milik Anda, jadi tidak ada yang diajukan. Minta yang baru.`,
  preview_outdated: ({ ticket }) =>
    `Berkas, bukti, atau tujuan ${ticket} berubah setelah pratinjau, jadi tidak ada yang dikirim ke GitHub. Minta pratinjau baru.`,
  no_failing_checks: ({ ticket }) =>
    `Tidak ada check gagal, komentar terbuka, atau konflik di pull request ${ticket}, jadi tidak ada yang diantrekan.`,
};
