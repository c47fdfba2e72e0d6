#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <memory>
#include <vector>

// Every channel, in its own type.
extern "C" void decode_exr(const char *path)
{
    Imf::InputFile file(path);
    const Imath::Box2i window = file.header().dataWindow();
    const size_t texels = static_cast<size_t>(window.size().x + 1) * static_cast<size_t>(window.size().y + 1);
    Imf::FrameBuffer frame;
    std::vector<std::unique_ptr<float[]>> planes;
    for (auto channel = file.header().channels().begin(); channel != file.header().channels().end();
         ++channel) {
        planes.emplace_back(new float[texels]);
        frame.insert(channel.name(), Imf::Slice::Make(channel.channel().type, planes.back().get(), window));
    }
    file.setFrameBuffer(frame);
    file.readPixels(window.min.y, window.max.y);
}
